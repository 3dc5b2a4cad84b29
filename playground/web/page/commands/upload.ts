import type { Upload } from "../../protocol.ts";

export function readUpload(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const [, base64 = ""] = String(reader.result).split(";base64,");
      resolve({ name: file.name, base64 });
    };
    reader.readAsDataURL(file);
  });
}

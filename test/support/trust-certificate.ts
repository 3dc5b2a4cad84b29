import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { type Certificate, makeCertificate } from "../../playground/voice/certificate.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** For a voice server that bots in the test process will trust. */
    certificate: Certificate;
  }
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so this runs before the workers fork. */
export default async function trustCertificate(project: TestProject): Promise<() => Promise<void>> {
  const certificate = await makeCertificate();
  const directory = await mkdtemp(join(tmpdir(), "tiletone-certificate-"));
  const file = join(directory, "voice.pem");
  await writeFile(file, certificate.cert);
  process.env.NODE_EXTRA_CA_CERTS = file;
  project.provide("certificate", certificate);
  return () => rm(directory, { recursive: true });
}

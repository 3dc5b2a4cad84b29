import { generate } from "selfsigned";

export const LOOPBACK = "127.0.0.1";
const ALT_NAME_IP = 7;

/** A certificate and its private key, both in PEM format. */
export interface Certificate {
  cert: string;
  key: string;
}

/**
 * The voice library speaks only TLS. A bot trusts this certificate when it starts with
 * `NODE_EXTRA_CA_CERTS` naming a file that holds `cert`. It can vouch for no other host.
 */
export async function makeCertificate(): Promise<Certificate> {
  const pems = await generate([{ name: "commonName", value: "Tiletone playground" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: false },
      { name: "subjectAltName", altNames: [{ type: ALT_NAME_IP, ip: LOOPBACK }] },
    ],
  });
  return { cert: pems.cert, key: pems.private };
}

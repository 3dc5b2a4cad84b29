export { type Certificate, makeCertificate } from "./certificate.ts";
export type { VoiceFaults } from "./gateway.ts";
export { findNotes, type Note } from "./notes.ts";
export type { Seat } from "./protocol.ts";
export { type AudioFrame, startVoiceServer, type VoiceServer } from "./server.ts";

import { verifyReplay } from "@tactus/client/engine";

onmessage = ({ data }: MessageEvent<Uint8Array>) => {
  verifyReplay(data).then(
    (verdict) => postMessage(verdict),
    (error: unknown) => postMessage(String(error)),
  );
};

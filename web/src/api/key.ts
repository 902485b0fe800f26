import { stored } from "../ui/stored";

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** What the server knows this browser by. It goes in headers, and never in an address. */
export const KEY = stored("key", random()).value;

// Bindings for online play: the @noble libraries and a QR encoder.
// None of them needs crypto.subtle, which plain http lacks.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { encode } from "uqr";

// The libraries throw at bad input; Python gets None.
const orNothing =
  (work) =>
  (...given) => {
    try {
      return work(...given);
    } catch {
      return undefined;
    }
  };

export const random = (size) => crypto.getRandomValues(new Uint8Array(size));
export const publicKey = (seed) => ed25519.getPublicKey(seed);
export const sign = (seed, message) => ed25519.sign(message, seed);
export const verify = orNothing((key, message, signature) => ed25519.verify(signature, message, key, { zip215: false }));
export const agree = orNothing((seed, key) =>
  x25519.getSharedSecret(ed25519.utils.toMontgomerySecret(seed), ed25519.utils.toMontgomery(key)),
);
export const derive = (secret, salt, purpose) => hkdf(sha256, secret, salt, purpose, 32);
export const seal = (key, nonce, header, plain) => xchacha20poly1305(key, nonce, header).encrypt(plain);
export const open = orNothing((key, nonce, header, sealed) => xchacha20poly1305(key, nonce, header).decrypt(sealed));

// One line of 0s and 1s for each row.
export const qr = (text) =>
  encode(text, { border: 0 })
    .data.map((row) => row.map(Number).join(""))
    .join("\n");

// A link as a QR code, black on white in either colour scheme.
import { encode } from "uqr";
import { saveFile } from "../copy.ts";
import { button, type Child, el } from "../dom.ts";

const PIXELS_PER_MODULE = 8;
const QUIET_MODULES = 4;
/** The bytes that the largest QR code holds. */
const CAPACITY = 2953;

export const fitsQrCode = (link: string): boolean => link.length <= CAPACITY;

export function qrCode(link: string): Child[] {
  const { size, data } = encode(link, { ecc: "L", border: QUIET_MODULES });
  const side = size * PIXELS_PER_MODULE;
  const canvas = el("canvas", { id: "qr", width: side, height: side });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The link as a QR code");
  const context = canvas.getContext("2d");
  if (!context) return [];
  context.scale(PIXELS_PER_MODULE, PIXELS_PER_MODULE);
  context.fillStyle = "white";
  context.fillRect(0, 0, size, size);
  context.fillStyle = "black";
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) if (isDark) context.fillRect(x, y, 1, 1);
  }
  const save = () => canvas.toBlob((picture) => picture && saveFile("draw-qr.png", picture));
  return [canvas, el("div", "tools", button("Save the QR code", save))];
}

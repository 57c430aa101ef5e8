// The colours of seats and of the theme, all as `#rrggbb`.

/** @typedef {string | {seat: number} | {rgb: number}} Colour */

/** Far apart for the commoner kinds of colour blindness too, at least while there are few. */
const FIRST_SEATS = [0x2f7de1, 0xf0782b, 0x1fa97a, 0xd9479b, 0xe6bf1e, 0x8455d6, 0x45c8e0, 0xb3362b];

/** @param {number} rgb */
const hex = (rgb) => `#${(rgb & 0xffffff).toString(16).padStart(6, "0")}`;

/** Björn Ottosson's Oklab, in which distance is how different colours look. @param {number} rgb */
export function oklab(rgb) {
  const [r, g, b] = [16, 8, 0]
    .map((shift) => ((rgb >> shift) & 255) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  const l = Math.cbrt(0.4122 * r + 0.5363 * g + 0.0514 * b);
  const m = Math.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
  const s = Math.cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
  return [
    0.2105 * l + 0.7936 * m - 0.0041 * s,
    1.978 * l - 2.4286 * m + 0.4506 * s,
    0.0259 * l + 0.7828 * m - 0.8087 * s,
  ];
}

/** Those that are neither grey nor near the ground of either theme, each with its distance from any that is taken. */
function candidates() {
  const all = Array.from({ length: 4096 }, (_, n) => 17 * (((n >> 8) << 16) | (((n >> 4) & 15) << 8) | (n & 15)));
  return all
    .map((rgb) => ({ rgb, lab: oklab(rgb), clearance: Infinity }))
    .filter(({ lab: [light, a, b] }) => light > 0.4 && light < 0.87 && Math.hypot(a, b) > 0.045);
}

const untaken = candidates();
/** @type {string[]} */
const seatColours = [];

/** Each seat takes the colour that is farthest from all earlier ones. @param {number} seat */
export function seatColour(seat) {
  while (seatColours.length <= seat) {
    const rgb = FIRST_SEATS[seatColours.length] ?? untaken.reduce((a, b) => (b.clearance > a.clearance ? b : a)).rgb;
    const [light, a, b] = oklab(rgb);
    for (const other of untaken) {
      const distance = (other.lab[0] - light) ** 2 + (other.lab[1] - a) ** 2 + (other.lab[2] - b) ** 2;
      other.clearance = Math.min(other.clearance, distance);
    }
    seatColours.push(hex(rgb));
  }
  return seatColours[seat];
}

/** Resolves colours under the theme as it is now. @returns {(colour: Colour) => string} */
export function currentColours() {
  const style = getComputedStyle(document.documentElement);
  /** @type {Record<string, string>} */
  const roles = {};
  return (colour) => {
    if (typeof colour === "string") return (roles[colour] ??= style.getPropertyValue(`--${colour}`).trim());
    return "seat" in colour ? seatColour(colour.seat) : hex(colour.rgb);
  };
}

/** @param {Colour | null | undefined} colour */
export const seatOf = (colour) => (colour && typeof colour === "object" && "seat" in colour ? colour.seat : null);

// How counts and rates are written.

/** Every digit, as in 1,234,567. */
export const exact = new Intl.NumberFormat("en").format;

/** Three digits at most, as in 1.23M. */
export const brief = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

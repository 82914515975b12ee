/** Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. */
export const PALETTE = {
  blue: '#0072b2',
  orange: '#e69f00',
  green: '#009e73',
  red: '#d55e00',
  sky: '#56b4e9',
  purple: '#cc79a7',
  grey: '#b4bac1',
  ink: '#39424e',
} as const;

/** What stands in for a colour that would vanish or glare on a dark page. */
export const DARK_PALETTE = {
  [PALETTE.blue]: '#2788d9',
  [PALETTE.grey]: '#66707c',
  [PALETTE.ink]: '#d3d9e0',
};

export const SPLIT_COLORS = {
  train: PALETTE.blue,
  validation: PALETTE.orange,
  test: PALETTE.green,
  excluded: PALETTE.grey,
} as const;

export const SLICE_COLORS = {
  overall: PALETTE.ink,
  seen: PALETTE.blue,
  unseen: PALETTE.red,
  afterTraining: PALETTE.green,
} as const;

/** One hue from light (0) to dark (1), so that it reads in grey too. */
export function shade(level: number): string {
  return `hsl(205 80% ${Math.round(96 - 72 * Math.min(1, Math.max(0, level)))}%)`;
}

/** The same hue for a dark page, from dark (0) to light (1). */
export const darkShade = (level: number): string => `hsl(205 70% ${Math.round(13 + 57 * level)}%)`;

/** A heat map's levels are rounded to this many steps, each with a class in the style sheet. */
export const HEAT_LEVELS = 20;

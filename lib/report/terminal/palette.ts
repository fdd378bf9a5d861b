import colors from "picocolors";

export type Palette = ReturnType<typeof colors.createColors>;

const [COLOURED, PLAIN] = [colors.createColors(true), colors.createColors(false)];

export function paletteOf(color: boolean): Palette {
  return color ? COLOURED : PLAIN;
}

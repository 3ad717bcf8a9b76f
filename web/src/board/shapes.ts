// What a layout gives the board to draw.
export interface Point {
  x: number;
  y: number;
}

export interface Layout extends Point {
  width: number;
  height: number;
  /** Each cell's centre and outline. */
  shapes: (Point & { outline: string })[];
  rulers: (Point & { text: string })[];
  /** Paths over the ground, by their class. */
  lines: Record<string, string>;
}

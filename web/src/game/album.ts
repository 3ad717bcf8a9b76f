// A game's pictures, fetched by the page ahead of the cursor. Unchanged parts are shared.
import { create } from "@bufbuild/protobuf";
import { PictureSchema, type Picture, type PictureFrame } from "../gen/civlog/v1/table_pb";

const PAGE = 100;
const AHEAD = 80;

function applied(before: Picture, frame: PictureFrame): Picture {
  const boards = frame.boards.flatMap(({ whole, cells }, index) => {
    const old = before.boards[index];
    if (whole || !old) return whole ?? [];
    if (!Object.keys(cells).length) return old;
    return { ...old, cells: old.cells.map((cell, at) => cells[at] ?? cell) };
  });
  const panels = Array.from({ length: frame.panelCount }).flatMap(
    (_, index) => frame.panels[index] ?? before.panels[index] ?? [],
  );
  return { ...before, boards, panels, legend: frame.sameLegend ? before.legend : frame.legend };
}

export class Album {
  private readonly pictures = new Map<number, Picture>();

  at(version: number): Picture | undefined {
    return this.pictures.get(version);
  }

  add(frames: PictureFrame[]): void {
    let picture = create(PictureSchema);
    for (const frame of frames)
      this.pictures.set(frame.version, (picture = applied(picture, frame)));
  }

  /** The page to ask for next: the cursor's own, and then, if `browsing`, the nearest gap. */
  wanted(cursor: number, latest: number, browsing: boolean) {
    const lacks = (version: number) => version >= 1 && version <= latest && !this.at(version);
    const run = (from: number, step: number) => {
      let pageSize = 1;
      while (pageSize < PAGE && lacks(from + step * pageSize)) pageSize++;
      return { after: step > 0 ? from - 1 : from - pageSize, pageSize };
    };
    if (lacks(cursor)) return { after: Math.max(0, cursor - 2), pageSize: Math.min(cursor, 2) };
    for (let far = 1; far <= (browsing ? AHEAD : 0); far++) {
      if (lacks(cursor + far)) return run(cursor + far, 1);
      if (lacks(cursor - far)) return run(cursor - far, -1);
    }
    return undefined;
  }
}

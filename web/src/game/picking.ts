// Narrows a list of legal actions by clicks. It knows no game: a word is a place if a cell has it.

export interface Picks {
  words: string[];
  places: string[];
  /** Words that may come anywhere, from clicks on cards. */
  cards: string[];
}

interface Option {
  action: string;
  words: string[];
  places: string[];
}

export const NO_PICKS: Picks = { words: [], places: [], cards: [] };

export function optionsOf(actions: string[], zones: Set<string>): Option[] {
  return actions.map((action) => {
    const [verb = "", ...rest] = action.split(" ");
    const places = rest.filter((word) => zones.has(word));
    return { action, places, words: [verb, ...rest.filter((word) => !zones.has(word))] };
  });
}

const begins = (list: string[], start: string[]) => start.every((word, n) => list[n] === word);

function sharedStart([first = [], ...others]: string[][]): string[] {
  const parts = first.findIndex((word, n) => others.some((list) => list[n] !== word));
  return parts < 0 ? first : first.slice(0, parts);
}

function byNext(options: Option[], part: "words" | "places", at: number) {
  const groups = new Map<string, Option[]>();
  for (const option of options) {
    const next = option[part][at];
    if (next === undefined) continue;
    if (!groups.has(next)) groups.set(next, []);
    groups.get(next)?.push(option);
  }
  return groups;
}

export function narrowed(options: Option[], picks: Picks) {
  const left = options.filter(
    ({ words, places }) =>
      begins(words, picks.words) &&
      begins(places, picks.places) &&
      picks.cards.every((card) => words.includes(card)),
  );
  // What all that is left agrees on needs no click, bar the last place of the only action.
  const words = sharedStart(left.map((option) => option.words));
  let places = sharedStart(left.map((option) => option.places));
  if (left.length === 1 && places.length > picks.places.length) places = places.slice(0, -1);
  const nextPlaces = byNext(left, "places", places.length);
  const isSpelt = (option: Option, more: number) =>
    option.words.length === words.length && option.places.length === places.length + more;
  return {
    left,
    words,
    places,
    nextPlaces,
    nextWords: byNext(left, "words", words.length),
    spelt: left.filter((option) => isSpelt(option, 0)),
    cards: new Set(left.flatMap((option) => option.words.slice(Math.max(1, words.length)))),
    /** A click on a cell plays only an action whose every other word is on show already. */
    playedBy(place: string): string | undefined {
      const [only, another] = nextPlaces.get(place) ?? [];
      return only && !another && isSpelt(only, 1) ? only.action : undefined;
    },
  };
}

export type Narrowed = ReturnType<typeof narrowed>;

/** What the boards and panels need in order to take clicks. */
export interface Targets {
  seat: number;
  places: { has(zone: string): boolean };
  chosen: string[];
  cards: Set<string>;
  pickPlace(zone: string): void;
  pickCard(word: string): void;
}

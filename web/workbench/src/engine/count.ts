// Counts a puzzle: in one worker if that is quick, and else in a shard for each core.

import { CORES, ask } from "./ask";

export interface Levels {
  apart: number;
  levels: Record<string, number>;
  undecided: number;
}

/** The engine's answer, as `quader count --json` prints it. */
export interface Answer extends Partial<Levels> {
  end: string;
  solutions_exact: string;
  total_exact: string;
  impossible?: string;
  with_turns?: Levels & { tried: "all" | "shortcuts" };
  listed?: number;
}

export interface Counting {
  file: string;
  options: { take_apart?: boolean; moves?: string; kernel?: string };
  signal: AbortSignal;
  /** Gets the share of the work that is done. */
  onProgress: (share: number) => void;
}

const QUICK_SECONDS = 0.4;
/** All workers together keep within this many bytes, unless each would get less than the second. */
const [MEMORY, LEAST_MEMORY] = [2 ** 30, 2 ** 27];

export async function countIn(workers: number, { file, options, signal, onProgress }: Counting): Promise<Answer> {
  const [shares, failure] = [Array<number>(workers).fill(0), new AbortController()];
  const memory = Math.max(LEAST_MEMORY, Math.floor(MEMORY / workers));
  const countShard = async (_: number, index: number): Promise<Answer> => {
    const goal = { count: workers > 1 ? { shard: [index, workers] } : {} };
    const onEvent = ({ progress }: { progress?: { share: number } }): void => {
      shares[index] = progress?.share ?? shares[index];
      onProgress(shares.reduce((sum, share) => sum + share) / workers);
    };
    const asking = { file, signal: AbortSignal.any([signal, failure.signal]), onEvent };
    return (await ask<Answer, object>({ query: { goal, options: { ...options, memory } } }, asking)).answer;
  };
  const results = await Promise.all(shares.map(countShard)).finally(() => failure.abort());
  return workers > 1 ? (await ask<Answer>({ merge: {} }, { file: JSON.stringify(results), signal })).answer : results[0];
}

/** `canTurn` says whether the grid lets pieces turn. */
export async function count(counting: Counting, canTurn: boolean): Promise<Answer> {
  const { file, options, signal } = counting;
  const query = async (goal: object, timeout?: number): Promise<Answer> =>
    (await ask<Answer>({ query: { goal, options: { ...options, timeout } } }, { file, signal })).answer;
  const quick = await query({ count: {} }, QUICK_SECONDS);
  if (quick.end !== "deadline") return quick;

  counting.onProgress(0);
  const whole = await countIn(CORES, counting);
  // No shard knows what the others find, so the turns that this calls for come afterwards.
  if (!canTurn || whole.with_turns || whole.solutions_exact === "0") return whole;
  if (whole.apart === 0) return countIn(CORES, { ...counting, options: { moves: "turns" } });
  return whole.apart === 1 ? { ...whole, with_turns: (await query({ list: { limit: 1 } })).with_turns } : whole;
}

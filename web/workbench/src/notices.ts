// Messages to the user, which stay until they are closed or replaced.

import { signal } from "@preact/signals";

export interface Notice {
  lines: string[];
  isFault?: boolean;
  /** Text to be copied. */
  link?: string;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | undefined>(undefined);

/** The engine's messages are clauses. */
export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

export const isAbort = (fault: unknown): boolean => fault instanceof DOMException && fault.name === "AbortError";
export const causeOf = (fault: unknown): string => (fault instanceof Error ? fault.message : String(fault));

export function tell(lines: string[]): void {
  notice.value = lines.length > 0 ? { lines } : undefined;
}

/** Runs `work`, and shows why it failed if it does. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (fault) {
    if (!isAbort(fault)) notice.value = { lines: [causeOf(fault)], isFault: true };
  }
}

export const grouped = (number: number | string): string => BigInt(number).toLocaleString("en");
export const counted = (number: number | string, noun: string): string => `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;

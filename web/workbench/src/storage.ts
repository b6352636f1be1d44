// Keeps values in the browser, each under its own key, so that two tabs do not write over each other's.

import { type Signal, signal } from "@preact/signals";

const PREFIX = "quader/";
const VERSION = 1;

/** The keys whose last value the browser has refused. */
export const unkept = signal<string[]>([]);

/** What cannot be read, or is of a later version, is left where it is. */
export function load<T>(key: string): T | undefined {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
    return version === VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Without a value, it removes the key. */
export function store(key: string, value?: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
    if (unkept.value.includes(key)) unkept.value = unkept.value.filter((other) => other !== key);
  } catch {
    unkept.value = [...new Set([...unkept.value, key])];
  }
}

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function onChangeElsewhere(handle: (key: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && handle(key.slice(PREFIX.length)));
}

/** A value that outlasts a reload, and follows the other tabs. */
export function kept<T>(key: string, first: T): [Signal<T>, (value: T) => void] {
  const state = signal(load<T>(key) ?? first);
  onChangeElsewhere((changed) => changed === key && (state.value = load<T>(key) ?? first));
  return [state, (value) => store(key, (state.value = value))];
}

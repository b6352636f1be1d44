// Small parts that several views share.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { causeOf, isAbort } from "../notices";

/** A button that opens a list of others. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);
  const close = (): void => menu.current?.removeAttribute("open");
  const leave = (): void => (close(), menu.current?.querySelector("summary")?.focus());
  useEffect(() => {
    const onPress = ({ target }: Event): unknown => menu.current?.contains(target as Node) || close();
    ["pointerdown", "focusin"].forEach((type) => addEventListener(type, onPress));
    return () => ["pointerdown", "focusin"].forEach((type) => removeEventListener(type, onPress));
  }, []);
  return (
    <details class="menu" ref={menu} onKeyDown={({ key }) => key === "Escape" && leave()}>
      <summary>{label}</summary>
      <div class="card" onClick={({ target }) => target instanceof HTMLButtonElement && leave()}>{children}</div>
    </details>
  );
}

interface FieldProps {
  label: string;
  value: string | number | undefined;
  onChange: (text: string) => void;
  placeholder?: string;
  isShort?: boolean;
}

/** A line of text, which is handed over once it is typed. */
export function Field({ label, value, onChange, placeholder, isShort }: FieldProps): JSX.Element {
  // What is being typed must outlast a new answer, which draws the page again.
  const draft = useSignal<string | undefined>(undefined);
  const finish = (text: string): void => ((draft.value = undefined), onChange(text.trim()));
  return (
    <label>
      {label}
      <input class={isShort ? "short" : ""} value={draft.value ?? value ?? ""} placeholder={placeholder} autocomplete="off" spellcheck={false}
        onInput={(event) => (draft.value = event.currentTarget.value)} onChange={(event) => finish(event.currentTarget.value)} />
    </label>
  );
}

/** None for an empty text. A decimal comma is as good as a point. */
export function numberIn(text: string): number | undefined {
  if (!/^(\d+[.,]?\d*|[.,]\d+)?$/.test(text)) throw new Error(`“${text}” is no number such as 3 or 0.25`);
  return text === "" ? undefined : Number(text.replace(",", "."));
}

interface ChoiceProps {
  label: string;
  value: string;
  /** The words for each value. */
  options: Record<string, string>;
  onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(options).map(([name, words]) => <option value={name}>{words}</option>)}
      </select>
    </label>
  );
}

export function Tick({ label, state }: { label: string; state: Signal<boolean> }): JSX.Element {
  return <label class="tick"><input type="checkbox" checked={state.value} onChange={() => (state.value = !state.value)} />{label}</label>;
}

export interface Job {
  isRunning: boolean;
  wasStopped: boolean;
  fault?: string;
  /** Stops what runs, and starts `work`. */
  start(work: (signal: AbortSignal) => Promise<unknown>): void;
  stop(): void;
}

/** A search that can be stopped, and that ends with its view. */
export function useJob(): Job {
  const state = useSignal<Omit<Job, "start" | "stop">>({ isRunning: false, wasStopped: false });
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state.value,
    start(work) {
      running.current?.abort();
      const { signal } = (running.current = new AbortController());
      const end = (fault?: string): unknown => signal.aborted || (state.value = { isRunning: false, wasStopped: false, fault });
      state.value = { isRunning: true, wasStopped: false };
      work(signal).then(() => end(), (fault) => isAbort(fault) || end(causeOf(fault)));
    },
    stop() {
      running.current?.abort();
      state.value = { isRunning: false, wasStopped: true };
    },
  };
}

/** Without a `share`, the bar only shows that work goes on. */
export function Progress({ job, share }: { job: Job; share?: number }): JSX.Element | null {
  if (job.fault) return <p class="fault" role="alert">{job.fault}</p>;
  if (!job.isRunning) return null;
  return (
    <div class="progress">
      {share === undefined ? <progress key="open" aria-label="Searching" /> : <progress aria-label="Searching" value={share} />}
      <button type="button" onClick={job.stop}>Stop</button>
    </div>
  );
}

/** Shows a page that the engine has written. Its scripts cannot reach the workbench or its storage. */
export function Page({ title, parts, isForPrint }: { title: string; parts: BlobPart[]; isForPrint?: boolean }): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob(parts, { type: "text/html" })), [parts]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <iframe key={address} class="card" title={title} src={address} sandbox={isForPrint ? "allow-same-origin allow-modals" : "allow-scripts"} />;
}

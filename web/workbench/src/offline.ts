// The service worker, which keeps the site's files so that it works without a network.

declare const FILES: string[];
declare const RELEASE: string;

interface Waiting extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PREFIX = `quader ${location.pathname} `;
const CACHE = PREFIX + RELEASE;
const on = (type: string, handle: (event: Waiting) => void): void => addEventListener(type, handle as EventListener);

async function dropOlderReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

// A file from the browser's own cache could be of an older release.
const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
on("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests))));
on("activate", (event) => event.waitUntil(dropOlderReleases()));
on("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

export {};

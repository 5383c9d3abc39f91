// The service worker of the folder for a web site. A visit gets the page that is kept, and the browser fetches any
// new version meanwhile, for the next visit. An open page needs nothing more from here, so no match is disturbed.

declare const self: ServiceWorkerGlobalScope;
/** Both are filled in by pack.ts. The version changes with the page, which is how a browser knows to update. */
declare const VERSION: string;
declare const FILES: string[];

// One site may have the arcade in two folders.
const PREFIX = `${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};

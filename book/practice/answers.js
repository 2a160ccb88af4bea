// A student's answers, kept in the browser. Only their own typing ever replaces one.
const unsaved = new Map();

export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`otica ${key}`);
  } catch {
    return null;
  }
}

// Returns false if the browser will not store it. It then lasts only as long as the page.
export function remember(key, text) {
  try {
    localStorage.setItem(`otica ${key}`, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

// Another tab may have changed them, or this one may be coming back from the browser's history.
export function whenChanged(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", listener);
}

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** Appears just after the first screen is painted, so that no one task builds the whole page. */
export function Later({ children }: { children: ComponentChildren }) {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setShown, 0, true);
    return () => clearTimeout(timer);
  }, []);
  // The browser looked for the URL's fragment before it was there.
  useLayoutEffect(() => {
    if (shown) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, [shown]);
  return shown && children;
}

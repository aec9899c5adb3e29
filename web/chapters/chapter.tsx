import type { ComponentChildren } from 'preact';
import { words } from '../text/index.ts';
import { Button } from '../ui/controls.tsx';
import { Failure } from '../ui/status.tsx';

const CHAPTERS = ['clinic', 'coins', 'band', 'laplace', 'noisyMax', 'toyPate', 'costs', 'attacks'] as const;

export function Contents() {
  return (
    <nav aria-label={words().learn.contents}>
      <ol class="contents">
        {CHAPTERS.map((name) => (
          <li>
            <a href={`#${name}`}>{words()[name].topic}</a>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** A few sentences, and beside them something to play with. */
export function Chapter({
  name,
  children,
}: {
  name: (typeof CHAPTERS)[number];
  children: ComponentChildren;
}) {
  const { topic, title, prose, tryThis } = words()[name];
  return (
    <section id={name} class="chapter" aria-labelledby={`${name}-title`}>
      <div class="prose">
        <p class="topic">
          <span>{CHAPTERS.indexOf(name) + 1}</span>
          {topic}
        </p>
        <h3 id={`${name}-title`}>{title}</h3>
        {prose.map((paragraph) => (
          <p>{paragraph}</p>
        ))}
        <p class="try">
          <strong>{words().learn.tryThis}</strong> {tryThis}
        </p>
      </div>
      <div class="stack">{children}</div>
    </section>
  );
}

/** Shows what the core found; until then holds its place, and if the core failed says why. */
export function Findings<Found>(props: {
  live: { found?: Found; failure?: Error; again: () => void };
  children: (found: Found) => ComponentChildren;
}) {
  const { found, failure, again } = props.live;
  if (found) return <>{props.children(found)}</>;
  return (
    <div class="pending">
      <Failure error={failure} />
      {failure ? <Button onPress={again}>{words().tryAgain}</Button> : <p class="small">{words().loading}</p>}
    </div>
  );
}

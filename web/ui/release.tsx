import type { Guarantee, Outcome } from 'pate-wasm';
import { useEffect, useMemo } from 'preact/hooks';
import type { Spending } from '../engine/spending.ts';
import { cost } from '../text/format.ts';
import { words } from '../text/index.ts';

export function DownloadLink({ name, content }: { name: string; content: BlobPart }) {
  const url = useMemo(
    () => URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' })),
    [content],
  );
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <a class="download" href={url} download={name}>
      {name}
    </a>
  );
}

function GuaranteeInWords({ guarantee }: { guarantee: Guarantee }) {
  const text = words().release;
  return guarantee.private ? (
    <p data-testid="guarantee">
      <strong>{text.guarantee(cost(guarantee), words().units[guarantee.unit])}</strong>{' '}
      {text.meaning(guarantee.bestGuessRate, words().units[guarantee.unit])}
    </p>
  ) : (
    <p data-testid="guarantee" class="notice bad">
      {text.voided}
    </p>
  );
}

/** What may be published, and what is promised of it. */
export function Release({ outcome }: { outcome: Outcome }) {
  return (
    <div class="release">
      <GuaranteeInWords guarantee={outcome.guarantee} />
      <div class="row" role="group" aria-label={words().release.files}>
        {Object.entries(outcome.files).map(([name, content]) => (
          <DownloadLink name={name} content={content} />
        ))}
      </div>
    </div>
  );
}

export function RunningTotal({ spending }: { spending: Spending }) {
  const { release, units } = words();
  const summary = spending.summary.value;
  if (!summary) return null;
  const totals = summary.totals.map((total) => release.perUnit(cost(total), units[total.unit]));
  return (
    <p class="small" data-testid="running-total">
      {release.total(summary.runs, totals)} {spending.voided.value && <strong>{release.totalVoided}</strong>}
    </p>
  );
}

import type { Message, Refusal } from 'pate-wasm';
import type { Task } from '../engine/task.ts';
import { inPageWords, languageOf } from '../text/core.ts';
import { words } from '../text/index.ts';
import { Button } from './controls.tsx';

const Said = ({ message }: { message: Message }) => (
  <span lang={languageOf(message)}>{inPageWords(message)}</span>
);

/** Says what went wrong. */
export function Failure({ error }: { error?: Error | null }) {
  if (!error) return null;
  const text = words().failures;
  const { detail } = error as Partial<Refusal>;
  const known: Record<string, string> = {
    AbortError: text.cancelled,
    DownloadError: text.download,
    UnsupportedError: text.unsupported,
    MemoryError: text.memory,
    RangeError: text.memory,
    NotReadableError: text.unreadable,
    BudgetError: text.budget,
  };
  return (
    <p role="alert" class={error.name === 'AbortError' ? 'notice' : 'notice bad'}>
      {known[error.name] ?? (
        <>
          {error.name === 'InputError' ? text.input : text.other}{' '}
          {detail ? <Said message={detail} /> : <span lang="en">{error.message}</span>}
        </>
      )}
    </p>
  );
}

export function Remarks({ task, type }: { task: Task; type: 'note' | 'warning' }) {
  return task.remarks.value
    .filter((remark) => remark.type === type)
    .map(({ detail }) => (
      <p class={type === 'warning' ? 'notice warning' : 'small'}>
        {languageOf(detail) !== words().languageTag && words().remarkLead}
        <Said message={detail} />
      </p>
    ));
}

/** The stage that a task is in, and a way to cancel it. */
export function Progress({ task }: { task: Task }) {
  const progress = task.progress.value;
  const stage = progress && words().stages[progress.stage];
  return (
    <div class="progress">
      <span role="status">{stage}</span>
      {stage && (
        <>
          <progress value={progress.fraction} aria-label={stage} />
          <Button look="quiet" onPress={() => task.cancel()}>
            {words().cancel}
          </Button>
        </>
      )}
    </div>
  );
}

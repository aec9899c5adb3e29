import type { Task } from '../engine/task.ts';
import { words } from '../text/index.ts';
import { Button } from './controls.tsx';

/** Says what went wrong. The core's own sentences are in English. */
export function Failure({ error }: { error?: Error | null }) {
  if (!error) return null;
  const text = words().failures;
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
          {error.name === 'InputError' ? text.input : text.other} <span lang="en">{error.message}</span>
          {/\s--\w/.test(error.message) && <span class="aside">{text.flags}</span>}
        </>
      )}
    </p>
  );
}

export function Remarks({ task, type }: { task: Task; type: 'note' | 'warning' }) {
  return task.remarks.value
    .filter((remark) => remark.type === type)
    .map(({ text }) => (
      <p class={type === 'warning' ? 'notice warning' : 'small'}>
        {words().remarkLead}
        <span lang="en">{text}</span>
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

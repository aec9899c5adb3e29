import type { ResultOf } from '../engine/messages.ts';
import { useLive } from '../engine/live.ts';
import { settings } from '../settings.ts';
import { accuracy } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Slider, Switch } from '../ui/controls.tsx';
import { choicesOf, FileDrop, Menu, TextField } from '../ui/fields.tsx';
import { DownloadLink, Release, RunningTotal } from '../ui/release.tsx';
import { Failure, Progress, Remarks } from '../ui/status.tsx';
import { Figures } from '../ui/table.tsx';
import {
  chooseFile,
  chooseSample,
  columns,
  files,
  form,
  goPast,
  lacking,
  outcome,
  type Role,
  runTable,
  sampleInUse,
  spending,
  stoppingCheck,
  task,
} from './table_store.ts';

const ROLES: Role[] = ['private', 'public', 'test'];

function Files() {
  const text = words().table;
  const samples = sampleInUse();
  return (
    <>
      <div class="drops">
        {ROLES.map((role) => (
          <FileDrop
            {...text.files[role]}
            side={role === 'public' ? 'public' : 'private'}
            file={files.value[role]}
            onFile={(file) => void chooseFile(role, file)}
          />
        ))}
      </div>
      {samples && (
        <div class="row">
          <span class="small">{text.sampleNote}</span>
          {Object.values(samples).map((file) => (
            <DownloadLink name={file.name} content={file} />
          ))}
        </div>
      )}
    </>
  );
}

function Columns() {
  const text = words().table;
  const names = columns.value.map((name): [string, string] => [name, name]);
  return (
    <div class="fields">
      <Menu {...text.label} current={form.label} choices={[['', text.chooseColumn], ...names]} />
      <TextField {...text.classes} current={form.classes} />
      <Menu {...text.groupBy} current={form.groupBy} choices={[['', text.eachRow], ...names]} />
    </div>
  );
}

/** A rule of thumb. The sentence beside it is the exact claim. */
function strengthOf({ epsilon, delta = 0 }: { epsilon: number; delta?: number }) {
  if (epsilon > 3 || delta > 1e-4) return 'weak';
  if (epsilon > 1) return 'moderate';
  return epsilon > 0.3 ? 'strong' : 'veryStrong';
}

function Budget() {
  const text = words().table;
  const { found, failure } = useLive('bestGuessRate', {
    epsilon: settings.tableEpsilon.current.value,
    delta: Number(form.delta.value),
  });
  const unit = words().units[form.groupBy.value ? 'person' : 'record'];
  return (
    <div class="budget-choice">
      <Slider label={words().epsilon} setting={settings.tableEpsilon} />
      <p data-testid="plain-words">
        {found && (
          <>
            <strong>{text.strengths[strengthOf(found.asked)]}</strong>{' '}
            {words().release.meaning(found.rate, unit)}
          </>
        )}
      </p>
      {failure?.name === 'InputError' && <Failure error={failure} />}
    </div>
  );
}

function MoreOptions() {
  const text = words().table;
  return (
    <details>
      <summary>{text.more}</summary>
      <div class="fields">
        <Menu label={text.method} current={form.method} choices={choicesOf(text.methods)} />
        <TextField {...text.delta} current={form.delta} numeric />
        <TextField {...text.ignore} current={form.ignore} />
        <Menu label={text.decimal} current={form.decimal} choices={choicesOf(text.decimals)} />
        <Menu label={text.dateOrder} current={form.dateOrder} choices={choicesOf(text.dateOrders)} />
        <Switch label={text.dropOtherLabels} current={form.dropOtherLabels} />
      </div>
    </details>
  );
}

function Results({ found }: { found: ResultOf<'run'> }) {
  const text = words().table;
  const { score, report } = found;
  return (
    <>
      <Release outcome={found} />
      <div class="behind stack">
        <div class="row spread">
          <p class="side private">{words().holderOnly}</p>
          <DownloadLink name="report.html" content={report} />
        </div>
        {score && (
          <Figures
            items={[
              [text.accuracy, accuracy(score.accuracy)],
              [text.majorityRate, accuracy(score.majorityRate)],
            ]}
          />
        )}
        <Remarks task={task} type="note" />
        <details open>
          <summary>{text.report}</summary>
          <iframe title={text.report} sandbox="" srcdoc={report} />
        </details>
      </div>
    </>
  );
}

export function OwnTable() {
  const text = words().table;
  const missing = lacking();
  const check = stoppingCheck();
  return (
    <section class="card stack" id="table" aria-labelledby="table-title">
      <div class="row spread">
        <h3 id="table-title">{text.title}</h3>
        <Button off={task.running} onPress={chooseSample}>
          {text.sample}
        </Button>
      </div>
      <Files />
      <Columns />
      <Budget />
      <MoreOptions />
      <div class="row">
        <Button look="primary" off={task.running || missing !== undefined} onPress={runTable}>
          {text.run}
        </Button>
        {missing && <p class="small">{text.lacking[missing]}</p>}
        <Progress task={task} />
      </div>
      <Failure error={task.failure.value} />
      {check && (
        <div class="row">
          <Button off={task.running} onPress={() => goPast(check)}>
            {text.goOn}
          </Button>
        </div>
      )}
      <Remarks task={task} type="warning" />
      {outcome.value && <Results found={outcome.value} />}
      <RunningTotal spending={spending} />
    </section>
  );
}

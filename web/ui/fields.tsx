// Form fields. Unlike the controls, what they hold never reaches the URL.
import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { words } from '../text/index.ts';
import { Button } from './controls.tsx';

interface Labelled {
  label: string;
  hint?: string;
}

function Field(
  props: Labelled & { children: (ids: { id: string; 'aria-describedby': string }) => ComponentChildren },
) {
  const [id, hint] = [useId(), useId()];
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, 'aria-describedby': hint })}
      <p id={hint} class="small">
        {props.hint}
      </p>
    </div>
  );
}

export function TextField(props: Labelled & { current: Signal<string>; numeric?: boolean }) {
  return (
    <Field label={props.label} hint={props.hint}>
      {(ids) => (
        <input
          {...ids}
          type="text"
          inputMode={props.numeric ? 'decimal' : 'text'}
          // A spelling service or the browser's form history would take what is typed off the page.
          spellcheck={false}
          autocomplete="off"
          value={props.current.value}
          onInput={(event) => (props.current.value = event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function Menu<Value extends string>(
  props: Labelled & { current: Signal<Value>; choices: [Value, string][] },
) {
  return (
    <Field label={props.label} hint={props.hint}>
      {(ids) => (
        <select {...ids} onChange={(event) => (props.current.value = event.currentTarget.value as Value)}>
          {props.choices.map(([value, name]) => (
            <option value={value} selected={value === props.current.value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export const choicesOf = <Value extends string>(names: Record<Value, string>) =>
  Object.entries(names) as [Value, string][];

export function FileDrop(
  props: Labelled & { side: 'private' | 'public'; file?: File; onFile: (file?: File) => void },
) {
  const text = words().files;
  const hovering = useSignal(false);
  return (
    <div
      class={`drop ${props.side} ${props.file ? 'filled' : ''} ${hovering.value ? 'hovering' : ''}`}
      onDragOver={(event) => {
        event.preventDefault();
        hovering.value = true;
      }}
      onDragLeave={() => (hovering.value = false)}
      onDrop={(event) => {
        event.preventDefault();
        hovering.value = false;
        const file = event.dataTransfer?.files[0];
        if (file) props.onFile(file);
      }}
    >
      <label>
        <strong>{props.label}</strong>
        <span class="small">{props.hint}</span>
        <span class="file-name">{props.file?.name ?? text.choose}</span>
        <input
          type="file"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) props.onFile(file);
            currentTarget.value = ''; // so that the same file can be chosen again once it is mended
          }}
        />
      </label>
      {props.file && (
        <Button look="quiet" label={text.remove(props.file.name)} onPress={() => props.onFile()}>
          ×
        </Button>
      )}
    </div>
  );
}

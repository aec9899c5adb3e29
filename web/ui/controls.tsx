import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Setting } from '../settings.ts';
import { brief } from '../text/format.ts';

export function Slider(props: {
  label: string;
  setting: Setting<number>;
  show?: (value: number) => string;
  disabled?: boolean;
}) {
  const { choices, current, initial } = props.setting;
  const id = useId();
  const shown = (props.show ?? brief)(current.value);
  return (
    <div class="slider">
      <label for={id}>{props.label}</label>
      <b aria-hidden="true">{shown}</b>
      <input
        id={id}
        type="range"
        max={choices.length - 1}
        value={choices.indexOf(current.value)}
        aria-valuetext={shown}
        disabled={props.disabled}
        onInput={(event) => (current.value = choices[event.currentTarget.valueAsNumber] ?? initial)}
      />
    </div>
  );
}

export function Segments<Value extends string>(props: {
  label: string;
  names: Record<Value, string>;
  current: Signal<Value>;
}) {
  const group = useId();
  return (
    <fieldset class="segments">
      <legend>{props.label}</legend>
      <div>
        {(Object.keys(props.names) as Value[]).map((value) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={props.current.value === value}
              onChange={() => (props.current.value = value)}
            />
            {props.names[value]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch(props: { label: string; current: Signal<boolean>; onChange?: () => void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.current.value}
        onChange={(event) => {
          props.current.value = event.currentTarget.checked;
          props.onChange?.();
        }}
      />
      {props.label}
    </label>
  );
}

/** A button that is `off` keeps the keyboard's focus, which a disabled one would drop. */
export function Button(props: {
  onPress: () => unknown;
  look?: 'primary' | 'quiet' | 'tile';
  off?: boolean;
  label?: string;
  current?: boolean;
  testId?: string;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={props.look}
      aria-disabled={props.off}
      aria-label={props.label}
      aria-current={props.current}
      data-testid={props.testId}
      onClick={() => {
        if (!props.off) props.onPress();
      }}
    >
      {props.children}
    </button>
  );
}

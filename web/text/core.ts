// The core's messages, in the page's words.
import type { Argument, Message } from 'pate-wasm';
import { whole } from './format.ts';
import { words } from './index.ts';

/** An option, perhaps with =value, as the field that sets it. */
function fieldFor(slot: string) {
  const [option = '', value] = slot.split('=');
  const { table, votes, mechanism, mechanisms, epsilon, teachers, core } = words();
  const fields: Record<string, [label: string, choices?: Record<string, string>]> = {
    private: [table.files.private.label],
    public: [table.files.public.label],
    test: [table.files.test.label],
    label: [table.label.label],
    classes: [table.classes.label],
    group_by: [table.groupBy.label],
    ignore: [table.ignore.label],
    delta: [table.delta.label],
    other_labels: [table.dropOtherLabels],
    method: [table.method, table.methods],
    decimal: [table.decimal, table.decimals],
    date_order: [table.dateOrder, table.dateOrders],
    allow: [table.goOn],
    per_record: [table.goOn],
    layout: [votes.layout, votes.layouts],
    sigma: [votes.scales.gaussian],
    scale: [votes.scales.laplace],
    sigma2: [votes.scales.confident],
    sigma1: [votes.thresholdSigma],
    threshold: [votes.threshold],
    mechanism: [mechanism, mechanisms],
    epsilon: [epsilon],
    teachers: [teachers],
  };
  const [label, choices] = fields[option] ?? [option.replaceAll('_', ' ')];
  return core.field(label, choices?.[value ?? '?']);
}

function numberIn(value: number, style: string) {
  if (style === '%') return `${Math.round(100 * value)}%`;
  if (style === ',') return whole(value);
  if (style.startsWith('#')) {
    const [one = '', many = `${one}s`] = style.slice(1).split('|');
    return `${whole(value)} ${value === 1 ? one : many}`;
  }
  return String(
    Number.isInteger(value) && !style ? value : Number(value.toPrecision(Number(style.slice(1)) || 6)),
  );
}

function argumentIn(argument: Argument | undefined, style: string): string {
  if (Array.isArray(argument)) return argument.map((item) => argumentIn(item, style)).join(', ');
  if (typeof argument === 'object') return inPageWords(argument);
  if (typeof argument === 'number') return numberIn(argument, style);
  const text = argument ?? '';
  if (style === '@') return fieldFor(text);
  return style === 'q' ? `"${text.length > 60 ? `${text.slice(0, 60)}...` : text}"` : text;
}

/** Uses the page's pattern for the message's id, or else the core's English one. */
export function inPageWords(message: Message) {
  let next = 0;
  const pattern = words().core.patterns[message.id] ?? message.pattern;
  return pattern.replace(
    /\{(?:@(.*?)|(\d*):?(.*?))\}/g,
    (_, option?: string, place?: string, style?: string) =>
      option ? fieldFor(option) : argumentIn(message.arguments[place ? Number(place) : next++], style ?? ''),
  );
}

/** The check that a refusal says may be passed: "per_record", or a value of the option "allow". */
export function checkIn({ pattern, arguments: given }: Message): string | undefined {
  const inner = given.flatMap((argument) =>
    typeof argument === 'object' && 'pattern' in argument ? [checkIn(argument)] : [],
  );
  return /\{@(?:allow=|(?=per_record))(.*?)\}/.exec(pattern)?.[1] ?? inner.find(Boolean);
}

/** The language that such a message comes out in. */
export const languageOf = ({ id }: Message) => (id in words().core.patterns ? words().languageTag : 'en');

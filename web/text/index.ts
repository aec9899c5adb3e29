import { settings } from '../settings.ts';
import { en } from './en.ts';
import { zh } from './zh.ts';

/** The page's words in the chosen language. A component that calls this follows the choice. */
export const words = () => ({ en, zh })[settings.lang.current.value];

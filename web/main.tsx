import { effect } from '@preact/signals';
import { render } from 'preact';
import { Page } from './page.tsx';
import { isDark, keepSettingsInUrl } from './settings.ts';
import { words } from './text/index.ts';

keepSettingsInUrl();

effect(() => {
  document.documentElement.lang = words().languageTag;
  document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light';
  document.title = words().title;
});

const root = document.getElementById('page');
if (root) render(<Page />, root);

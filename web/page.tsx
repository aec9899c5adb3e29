import { Attacks } from './chapters/attacks.tsx';
import { Band } from './chapters/band.tsx';
import { Contents } from './chapters/chapter.tsx';
import { Clinic } from './chapters/clinic.tsx';
import { Coins } from './chapters/coins.tsx';
import { Costs } from './chapters/costs.tsx';
import { Laplace } from './chapters/laplace.tsx';
import { NoisyMax } from './chapters/noisy_max.tsx';
import { ToyPate } from './chapters/toy_pate.tsx';
import icon from './icon.svg';
import { Lab } from './lab/lab.tsx';
import { OwnTable } from './own/table.tsx';
import { OwnVotes } from './own/votes.tsx';
import { isDark, settings } from './settings.ts';
import { words } from './text/index.ts';
import { Button } from './ui/controls.tsx';
import { Later } from './ui/later.tsx';

function Header() {
  const text = words().header;
  const { lang, theme } = settings;
  const inEnglish = lang.current.value === 'en';
  return (
    <header>
      <a class="brand" href="#lab">
        <img src={icon} alt="" />
        pate
      </a>
      <nav aria-label={text.sections}>
        <a href="#lab">{text.lab}</a>
        <a href="#learn">{text.learn}</a>
        <a href="#attacks">{text.attacks}</a>
        <a href="#own">{text.own}</a>
      </nav>
      <Button look="quiet" onPress={() => (lang.current.value = inEnglish ? 'zh' : 'en')}>
        {inEnglish ? <span lang="zh-Hans">中文</span> : <span lang="en">English</span>}
      </Button>
      <Button
        look="quiet"
        label={isDark.value ? text.toLight : text.toDark}
        onPress={() => (theme.current.value = isDark.value ? 'light' : 'dark')}
      >
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <circle cx="10" cy="10" r="8" />
          <path d="M10 2a8 8 0 0 1 0 16z" />
        </svg>
      </Button>
    </header>
  );
}

export function Page() {
  const { learn, own, footer } = words();
  return (
    <>
      <Header />
      <main>
        <Lab />
        <Later>
          <section id="learn" aria-labelledby="learn-title">
            <div class="opening">
              <h2 id="learn-title">{learn.title}</h2>
              <p>{learn.lede}</p>
              <Contents />
            </div>
            <Clinic />
            <Coins />
            <Band />
            <Laplace />
            <NoisyMax />
            <ToyPate />
            <Costs />
            <Attacks />
          </section>
        </Later>
        <Later>
          <section id="own" aria-labelledby="own-title">
            <div class="opening">
              <h2 id="own-title">{own.title}</h2>
              <p>{own.lede}</p>
            </div>
            <OwnTable />
            <OwnVotes />
          </section>
        </Later>
      </main>
      <footer>
        {footer.map((sentence) => (
          <p class="small">{sentence}</p>
        ))}
      </footer>
    </>
  );
}

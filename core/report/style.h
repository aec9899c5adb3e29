#pragma once

#include <string_view>

namespace pate {

inline constexpr std::string_view kReportStyle = R"css(
:root { color-scheme: light dark; --ink: #1c2430; --soft: #536071; --paper: #f6f7f9; --card: #fff; --rule: #dde2e9;
  --accent: #2458c5; --warn: #8a4b00; --warn-paper: #fff3e0; --tint: 36 88 197 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaf0; --soft: #a4afbf; --paper: #12161c; --card: #1b212a;
  --rule: #303947; --accent: #85adff; --warn: #ffc680; --warn-paper: #33260f; --tint: 70 120 230 } }
* { box-sizing: border-box }
body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
main { max-width: 62rem; margin: auto; padding: 1.5rem 1rem 3rem }
h1 { margin: 0 0 .5rem; font-size: 1.7rem } h2 { margin: 0 0 .25rem; font-size: 1.1rem }
p { margin: .4rem 0; overflow-wrap: anywhere } section p, figcaption, dt { color: var(--soft); font-size: .92rem }
.warning { padding: .6rem .9rem; border-radius: .5rem; color: var(--warn); background: var(--warn-paper) }
dl, .cards { display: grid; gap: 1rem; margin: 1rem 0 }
dl { grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)) }
.cards { grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)) }
dl div, section { padding: 1rem; border: 1px solid var(--rule); border-radius: .6rem; background: var(--card) }
dd { margin: 0; font-size: 1.5rem; font-weight: 600 }
.wide { grid-column: 1 / -1 } .scroll { overflow: auto; max-height: 36rem }
.chart { width: 100%; font-size: 12px } .chart text { fill: var(--soft) } .grid { stroke: var(--rule) }
.line { fill: none; stroke: var(--accent); stroke-width: 2.5; stroke-linejoin: round } .bar { fill: var(--accent) }
table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .45rem; text-align: right; border-bottom: 1px solid var(--rule) }
tr > :first-child { text-align: left } td[style] { background: rgb(var(--tint) / var(--share)) }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(4rem, 1fr)); gap: .6rem }
figure { margin: 0; text-align: center; overflow-wrap: anywhere }
.picture { width: 100%; background: #000; border-radius: .3rem; shape-rendering: crispEdges }
)css";

}  // namespace pate

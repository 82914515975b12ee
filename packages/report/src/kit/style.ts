import { html } from './html';
import { DARK_PALETTE, darkShade, HEAT_LEVELS, shade } from './palette';

/** A table with the class `w360` turns into cards where it has under 360 pixels. */
export const TABLE_BREAKPOINTS = [240, 300, 360, 440, 520, 640, 800, 1000];

const cardRules = TABLE_BREAKPOINTS.map(
  (width) => html`@container(width<${width}px){.w${width}{
&,tbody{display:block}
thead{position:absolute;clip-path:inset(50%);width:1px;height:1px;overflow:hidden;display:block}
tbody tr{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(var(--cell),100%),1fr));gap:7px 10px;padding:10px 0;border-top:1px solid var(--line)}
td{display:block;min-width:0;line-height:1.3;padding:0;border:0;text-align:left}
td{align-content:end}
tr:has(.number small) td{align-content:start}
td:empty{display:none}
td[data-label]::before{content:attr(data-label);display:block;color:var(--muted);font-size:11px;font-weight:400;line-height:1.2;white-space:normal}
td.wide{grid-column:span 2;white-space:normal}
.title{order:-1;font-weight:600}
.title,.long{grid-column:1/-1}}}
`,
);

/** Text turns from black to white where that has more contrast. */
const heatRules = (color: typeof shade, isTextWhite: (level: number) => boolean) =>
  Array.from({ length: HEAT_LEVELS + 1 }, (_, step) => {
    const level = step / HEAT_LEVELS;
    return `.l${step}{background:${color(level)};color:${isTextWhite(level) ? '#fff' : '#000'}}`;
  });

/** Marks carry their light colours as attributes, so these rules also reach a caller's own marks. */
const darkMarkRules = Object.entries(DARK_PALETTE).map(
  ([light, dark]) =>
    html`[fill="${light}"]{fill:${dark}}[stroke="${light}"]{stroke:${dark}}.swatch[style$="${light}"]{color:${dark}!important}`,
);

export const STYLE = html`<style>
*{box-sizing:border-box;print-color-adjust:exact}
html{--page:#fff;--text:#1c232b;--muted:#58636f;--card:#f4f6f8;--line:#e3e7eb;--rule:#c9cfd6;--warning:#fff7e6;--pass:#dcedf8;--pass-text:#005487;background:var(--page);color:var(--text);font:15px/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums;-webkit-text-size-adjust:100%}
body{max-width:1080px;margin:0 auto;padding:32px 20px 64px;overflow-wrap:anywhere}
h1{font-size:28px;line-height:1.2;margin:2px 0 6px}
h2{font-size:19px;margin:40px 0 4px;padding-top:18px;border-top:1px solid var(--line)}
h3{font-size:14px;margin:14px 0 6px}
p{margin:4px 0 12px;max-width:100ch}
code{font:.88em ui-monospace,monospace}
small,dt,thead,.note,.brand,.warnings code{color:var(--muted)}
section .note,main>.note{font-size:13px}
.brand{font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase}
.tiles{display:flex;flex-wrap:wrap;gap:10px;margin:18px 0}
.tile{flex:1 1 150px;background:var(--card);border-radius:6px;padding:10px 14px;font-size:13px}
.tile b{display:block;font-size:22px;line-height:1.3}
.tile b.long{font-size:14px}
.tile small{display:block;font-size:12px}
.warnings{background:var(--warning);border-left:4px solid #e69f00;padding:10px 16px;margin:18px 0}
.warnings ul{margin:4px 0;padding-left:18px}
.warnings code{display:inline-block}
.pass,.fail{padding:1px 8px;border-radius:9px;font-size:12px;font-weight:600;white-space:nowrap;justify-self:start}
.pass{background:var(--pass);color:var(--pass-text)}
.fail{background:#b34700;color:#fff}
.columns{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,420px),1fr));gap:6px 40px}
.columns>*{min-width:0}
.table,.heat,.chart{container-type:inline-size;margin:8px 0}
.table{position:relative;overflow-x:auto}
table{border-collapse:collapse;width:100%;font-size:13px;overflow-wrap:normal}
th,td{padding:4px 0 4px clamp(8px,1.5cqw,16px);border-bottom:1px solid var(--line);text-align:left}
th:first-child,td:first-child{padding-left:0}
th{font-weight:600;vertical-align:bottom;border-color:var(--rule)}
td.text{white-space:pre}
:is(td,th).long{white-space:break-spaces;overflow-wrap:anywhere;min-width:15ch}
.number{text-align:right}
td.number{white-space:nowrap}
tr:has(small) td{vertical-align:top}
td small{display:block;font-size:11px;line-height:1.2;font-weight:400}
.meter{display:inline-block;width:64px;height:8px;margin-left:8px;background:var(--line)}
@container(width<1000px){.meter{display:none}}
${cardRules}dl{display:grid;grid-template-columns:min(11em,32%) 1fr;gap:3px 16px;margin:8px 0;font-size:13px}
dd{margin:0}
svg{display:block;overflow:visible;font-size:11px;fill:var(--muted)}
.grid{stroke:var(--line)}
.legend{display:flex;flex-wrap:wrap;gap:2px 16px;margin:6px 0;font-size:13px}
.swatch{display:inline-block;width:10px;height:10px;border-radius:2px;margin-right:6px;background:currentColor}
.dashed{width:16px;height:6px;background:none;border-radius:0;border-top:2px dashed}
.rows{display:grid;grid-template-columns:fit-content(40%) minmax(60px,1fr) auto;gap:0 14px;align-items:center;font-size:13px}
.rows>span{white-space:break-spaces;line-height:1.2}
.rows>small{text-align:right;white-space:nowrap;font-size:11px;line-height:1.2}
.rows b{display:block;color:var(--text);font-size:13px}
.rows>h3{grid-column:1/-1;margin:8px 0 2px;font-size:12px;color:var(--muted)}
.rows>svg{width:100%}
@container(width<640px){.rows.long{grid-template-columns:minmax(60px,1fr) auto;>span{grid-column:1/-1;margin:8px 0 2px}>span:empty{display:none}>svg{margin-left:16px;width:calc(100% - 16px)}}.minor{display:none}}
.plot{width:100%;max-width:560px}
.heat>b{display:block;padding-left:var(--names);font-size:11px;color:var(--muted)}
.heat>b>span{font-weight:400;font-size:clamp(0px,(var(--names) + var(--least) - 100cqw)*99,11px)}
.heat>div{width:fit-content;max-width:100%;overflow-x:auto;scroll-padding-left:var(--names)}
.heat table{table-layout:fixed;border-collapse:separate;border-spacing:0;width:clamp(var(--names) + var(--least),100cqw,var(--names) + var(--most));font-size:11px;line-height:1.2}
.heat th{padding:3px 0;border:0;color:var(--muted);font-weight:400;text-align:center;white-space:break-spaces;overflow-wrap:anywhere}
.heat th:first-child{position:sticky;left:0;z-index:1;width:var(--names);padding-right:6px;background:var(--page);text-align:right}
.heat thead th:first-child{font-weight:600}
.heat tbody th{vertical-align:middle;color:var(--text)}
.heat td{height:28px;padding:0;border:solid var(--line);border-width:0 1px 1px 0;text-align:center;font-size:10px;white-space:nowrap}
.heat th span{display:inline-block;writing-mode:vertical-rl;rotate:180deg;white-space:pre;vertical-align:bottom}
.open{scroll-initial-target:nearest;scroll-margin-left:calc(2*var(--cell))}
${heatRules(shade, (level) => level > 0.75)}
@media screen and (prefers-color-scheme:dark){html{color-scheme:dark;--page:#14181d;--text:#e4e8ed;--muted:#a3adb8;--card:#1f252d;--line:#2c343e;--rule:#4a5562;--warning:#33290f;--pass:#12354d;--pass-text:#a5d8f7}
${darkMarkRules}
${heatRules(darkShade, (level) => level < 0.55)}}
@media(max-width:600px){body{padding:20px 12px}h1{font-size:22px}.tile b{font-size:18px}.warnings{padding:10px;font-size:13px}.rows{column-gap:8px}.plot{font-size:14px}}
@media print{body{padding:0}h2,h3,h2+p{break-after:avoid}svg,tr,.tile,.columns>*{break-inside:avoid}.heat table{width:min(100cqw,var(--names) + var(--most))}.heat>b>span{display:none}.heat th span{font-size:min(11px,3*var(--print-size))}.heat td{font-size:min(10px,var(--print-size))}}
</style>`;

import { html } from './html';

export const STYLE = html`<style>
*{box-sizing:border-box;print-color-adjust:exact}
html{background:#fff;color:#1c232b;font:15px/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums}
body{max-width:1080px;margin:0 auto;padding:32px 20px 64px;overflow-wrap:anywhere}
h1{font-size:28px;line-height:1.2;margin:2px 0 6px}
h2{font-size:19px;margin:40px 0 4px;padding-top:18px;border-top:1px solid #dfe3e8}
h3{font-size:14px;margin:14px 0 6px}
p{margin:4px 0 12px;max-width:100ch}
code{font:.88em ui-monospace,monospace}
small,dt,thead,.note,.brand{color:#58636f}
section .note{font-size:13px}
.brand{font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase}
.tiles{display:flex;flex-wrap:wrap;gap:10px;margin:18px 0}
.tile{flex:1 1 150px;overflow-wrap:normal;background:#f4f6f8;border-radius:6px;padding:10px 14px;font-size:13px}
.tile b{display:block;font-size:22px;line-height:1.3}
.tile small{display:block;font-size:12px}
.warnings{background:#fff7e6;border-left:4px solid #e69f00;padding:10px 16px;margin:18px 0}
.warnings ul{margin:4px 0;padding-left:18px}
.warnings code{color:#6b5a2e;white-space:nowrap}
.pass,.fail{padding:1px 8px;border-radius:9px;font-size:12px;font-weight:600;white-space:nowrap}
.pass{background:#dcedf8;color:#005487}
.fail{background:#b34700;color:#fff}
.columns{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,420px),1fr));gap:6px 40px}
.columns>*{min-width:0}
.scroll{overflow-x:auto;margin:8px 0}
@media screen{.scroll{background:linear-gradient(#fff,#fff) right/24px 100% no-repeat local,linear-gradient(90deg,#fff,#c9cfd6) right/12px 100% no-repeat}}
table{border-collapse:collapse;width:100%;font-size:13px;overflow-wrap:normal}
th,td{padding:4px 16px 4px 0;border-bottom:1px solid #eceff2;text-align:left}
th{font-weight:600;vertical-align:bottom;border-color:#c9cfd6}
td.text{overflow-wrap:anywhere;min-width:12ch}
.number{text-align:right}
td.number{white-space:nowrap}
tr:has(small) td{vertical-align:top}
td small{display:block;font-size:11px;line-height:1.2}
dl{display:grid;grid-template-columns:minmax(auto,11em) 1fr;gap:3px 16px;margin:8px 0;font-size:13px}
dd{margin:0}
svg{display:block;overflow:visible;font-size:11px;fill:#58636f}
.legend{display:flex;flex-wrap:wrap;gap:2px 16px;margin:6px 0;font-size:13px}
.swatch{display:inline-block;width:10px;height:10px;border-radius:2px;margin-right:6px;background:currentColor}
.dashed{width:16px;height:6px;background:none;border-radius:0;border-top:2px dashed}
.rows{display:grid;grid-template-columns:fit-content(30%) minmax(60px,1fr) auto;gap:0 14px;align-items:center;margin:8px 0;font-size:13px}
.rows>span{display:flex;white-space:pre;overflow:hidden}
.rows>span>span{overflow:hidden;text-overflow:ellipsis}
.rows>small{text-align:right;white-space:nowrap;font-size:11px;line-height:1.2}
.rows b{display:block;color:#1c232b;font-size:13px}
.rows>h3{grid-column:1/-1;margin:8px 0 2px;font-size:12px;color:#58636f}
.rows>svg{width:100%}
.plot{width:100%;max-width:560px}
.meter{display:inline-block;width:64px;height:8px;margin-left:8px;background:#eceff2}
@media(max-width:600px){body{padding:20px 12px}.rows{gap:0 8px;grid-template-columns:fit-content(36%) minmax(60px,1fr) auto}th,td{padding-right:9px}.minor,.meter{display:none}.plot{font-size:14px}}
@media print{body{padding:0}h2,h3,h2+p{break-after:avoid}svg,tr,.tile,.columns>*{break-inside:avoid}.scroll{overflow:visible}.scroll>svg{max-width:100%;height:auto}}
</style>`;

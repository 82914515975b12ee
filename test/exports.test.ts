import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, read } from './support/docs';

/** What the first release's docs had in each main entry. Programs import these, so none may go. */
const RELEASED = {
  audit: 'auditSplit findLeaks InputError',
  baseline: 'baseline fitBaseline predictBaseline',
  benchmark: `benchmarkOptions benchmarkSplit compareClassifiers compareRegressors looksLikeTimes readTarget
    refuseSplitSettings refuseWindows splitBenchmarkColumns withDuplicates`,
  calibration: 'applyCalibrators calibrate fitCalibrators parseCalibrators planCalibration',
  core: `formatTime InputError mapColumns MemoryTable REASONS TextColumn toRows toWindows Warning windowRequests
    Windows`,
  drift: 'DriftMonitor evaluateDrift foldOptions foldSettings foldWeights planFolds timelineOf trainingRows',
  exclusion: 'blockRequests mapBlockColumns screenWindows toBlocks',
  io: 'Engine FileTable findInputFiles',
  metrics: `addBatch checkLabelsAgree checkTruths compareModels comparePeriods countRows createCounts evaluate
    evaluateOptions mapModelColumns mapTruthColumns mergeCounts modelOutput planClasses probabilityModel RowMatcher
    summarize summarizeUsers`,
  report: `barChart code columns evaluationReport facts formatChange formatScore heatMap html intervalChart legend
    linearAxis lineChart meter note page PALETTE panel percentTick rowChart section shade shorten SLICE_COLORS
    SPLIT_COLORS splitReport table tiles timeAxis verdict warningsBlock`,
  snapshot: 'diffSnapshots resolvePolicy windowMoves',
  split: 'assignWindows chooseHeldOut splitWindows summarizeSplit summarizeTimelines',
  temporal:
    'InputError parsePolicyFile placeShard Shards splitShards surveyShard tallyShard temporalSplit toRows',
  // Its README promised one function for each command.
  workflows: `applyCalibratorsToFiles auditFiles benchmarkCompare benchmarkSplitFiles calibrateFiles definitionOf
    diffFolders driftFiles evaluateFiles InputError predictFiles runDemo splitFiles verifySnapshot`,
};

const namesIn = (markdown) => Array.from(markdown.matchAll(/`(\w+)[^`]*`/g), ([, name]) => name);

/** The first column of each table headed `export`, and the paragraph that starts with `Types:`. */
function listedIn(readme) {
  const rows = readme.match(/(?<=^\| export \|.*\n)(?:\|.*\n)+/gm).join('');
  return {
    values: namesIn(rows.match(/^\|[^|]+/gm).join()).sort(),
    types: namesIn(/^Types: (?:.+\n)+/m.exec(readme)[0]).sort(),
  };
}

/** Types leave no trace at run time, so they are read from the source. */
function typesIn(source) {
  expect(source, 'a main entry names each export').not.toMatch(/^export (?!(type )?\{)/m);
  return Array.from(source.matchAll(/^export (type )?\{([^}]*)\}/gm), ([, onlyTypes, list]) =>
    onlyTypes ? list.match(/\w+/g) : (list.match(/(?<=\btype )\w+/g) ?? []),
  ).flat();
}

describe.each(readdirSync(join(ROOT, 'packages')))('@chronosplit/%s', (name) => {
  const exported = async () => ({
    values: Object.keys(await import(`../packages/${name}/src/index.ts`)).sort(),
    types: typesIn(read(`packages/${name}/src/index.ts`)).sort(),
  });

  test('exports what its README lists, and no more', async () => {
    expect(await exported()).toEqual(listedIn(read(`packages/${name}/README.md`)));
  });

  test("keeps the names in the first release's docs", async () => {
    const { values, types } = await exported();
    expect([...values, ...types]).toEqual(expect.arrayContaining(RELEASED[name].split(/\s+/)));
  });
});

import { InputError, seededRandom } from '@chronosplit/core/internal';
import { checkGates, evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { pairs, refusal } from './support';

const labels = ['<=50K', '<=50K', 'a.b', 'a.b'];
const result = evaluate(pairs(labels, labels), { against: pairs(labels, labels.toReversed()) });

test.each([
  ['overall.macroF1>=1', 1, true],
  [' overall.macroF1 > 1 ', 1, false],
  ['overall.rejectRate<=0', 0, true],
  ['overall.accepted.count<4', 4, false],
  ['overall.perClass.<=50K.support==2', 2, true],
  ['overall.perClass.a.b.recall>.9', 1, true],
  ['overall.intervals.macroF1.low>=0.6', 1, true],
  ['against.overall.accuracy<1e-3', 0, true],
  ['difference.overall.intervals.accuracy.low>-0.01', 1, true],
  ['unseen.macroF1>=0', null, false],
  ['overall.calibration.ece<=1', null, false],
])('%s sees %s and gives %s', (gate, value, passed) => {
  expect(checkGates([gate], result)).toEqual([{ gate, value, passed }]);
});

test.each([
  '',
  'overall.macroF1',
  'overall.macroF1=>0.6',
  'overall.macroF1>=60%',
  'overall.macroF1>=',
  'overall.constructor.length>0',
  'unseen.perClass.nobody.f1>0',
  'difference.overall.count>0',
])('%j is refused', (gate) => {
  expect(refusal(() => checkGates([gate], result)).code).toBe('invalid_gate');
});

test('a misspelt metric gets a suggestion', () => {
  expect(refusal(() => checkGates(['unseen.macro_f1>0'], result)).fix).toContain('unseen.macroF1');
});

test('a garbled gate is refused or reads a real metric', () => {
  const random = seededRandom('gates');
  const pick = (items) => items[Math.floor(random() * items.length)];
  const pieces = [...'.<>= -e1\n["', '', '__proto__', 'perClass', 'length', '😀'];
  const outcomes = new Set();
  for (let turn = 0; turn < 3000; turn++) {
    const gate = [...pick(['overall.macroF1>=0.6', 'overall.perClass.a.b.f1<0.5'])];
    for (let edit = 0; edit <= turn % 3; edit++)
      gate.splice(random() * gate.length, pick([0, 1]), pick(pieces));
    try {
      expect(checkGates([gate.join('')], result)[0].value).toBe(1);
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.add(error.code);
    }
  }
  expect([...outcomes].sort()).toEqual(['invalid_gate', 'read']);
});

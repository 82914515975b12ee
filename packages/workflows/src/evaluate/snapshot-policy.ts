import { conflictingOptions, InputError, type Message, msg, option, quote } from '@chronosplit/core/internal';
import type { ScoredTask } from '@chronosplit/metrics/internal';
import {
  BUILT_IN_POLICIES,
  checkVersion,
  definitionOf,
  type Manifest,
  type PolicyDefinition,
  taskOf,
} from '@chronosplit/snapshot/internal';
import { LOCK_FILE, readLock } from '../split/lock-file';
import type { CheckedEvaluateOptions, FileSettings } from './options';

export interface ChosenPolicy {
  /** With the policy that the scores are under. */
  manifest: Manifest;
  options: FileSettings & { task: ScoredTask };
  /** Set when the policy's version is new, and must be recorded. */
  newVersion?: PolicyDefinition;
}

/** Evaluations under one policy version must be comparable, so another threshold needs a version of its own. */
export async function choosePolicy(
  options: CheckedEvaluateOptions,
  snapshot: Manifest,
  knownVersions?: readonly PolicyDefinition[],
): Promise<ChosenPolicy> {
  const { version: ownVersion, rejectLabel } = snapshot.policy;
  const { policyVersion: version = ownVersion, rejectThreshold = snapshot.policy.rejectThreshold } = options;
  const refuse = (name: 'rejectThreshold' | 'rejectLabel', fix: Message) =>
    new InputError(
      'policy_version_conflict',
      `This snapshot's policy, version ${quote(ownVersion)}, has ${name} ${JSON.stringify(snapshot.policy[name])}, not ${JSON.stringify(options[name])}.`,
      msg`Leave out ${option(name)}, or ${fix}`,
      { file: options.snapshot },
    );
  if ((options.rejectLabel ?? rejectLabel) !== rejectLabel)
    throw refuse('rejectLabel', msg`split again with it and a ${option('policyVersion')} of your own.`);
  if (version === ownVersion && rejectThreshold !== snapshot.policy.rejectThreshold)
    throw refuse(
      'rejectThreshold',
      msg`give it a ${option('policyVersion')} of your own. The rejectCurve in metrics.json has the reject rate at every threshold.`,
    );

  const manifest = { ...snapshot, policy: { ...snapshot.policy, version, rejectThreshold } };
  const chosen = {
    manifest,
    options: { ...options, task: scoredTask(options, snapshot), rejectThreshold, rejectLabel },
  };
  if (version === ownVersion) return chosen;
  if (BUILT_IN_POLICIES.has(version))
    throw conflictingOptions(
      `The policy version ${quote(version)} is built in.`,
      msg`Give ${option('policyVersion')} a name of your own.`,
    );
  const definition = definitionOf(manifest);
  const known = knownVersions ?? (await readLock(LOCK_FILE));
  checkVersion(definition, known, knownVersions ? 'the catalogue' : LOCK_FILE);
  return known.some((each) => each.version === version) ? chosen : { ...chosen, newVersion: definition };
}

/** Whole numbers that were split as classes may be scored as quantities. */
function scoredTask({ task: given, snapshot: file }: CheckedEvaluateOptions, manifest: Manifest): ScoredTask {
  const task = taskOf(manifest);
  if (task === 'none') {
    const fix = msg`Split with a label, or put the true labels beside the predictions and leave out ${option('snapshot')}.`;
    throw new InputError(
      'nothing_to_score',
      msg`This snapshot was split with ${option('task', 'none')}, so it has no labels.`,
      fix,
      { file },
    );
  }
  const areNumbers = manifest.classes.every((label) => Number.isFinite(Number(label)));
  if (!given || given === task || (given === 'regression' && areNumbers)) return given ?? task;
  throw conflictingOptions(
    `The labels of this snapshot are for ${task}.`,
    msg`Leave out ${option('task')}, or split again with ${option('task', given)}.`,
  );
}

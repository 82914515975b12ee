import { wordingOf } from '../form/fields';
import { formatSetting } from '../format';
import { Card } from '../kit/card';
import { Failure } from '../kit/notice';
import { Title } from '../kit/title';
import { formAddress } from '../state/address';
import { useFetch } from '../state/hooks';
import { library } from '../state/library';
import { type Policies, type Policy, policyOptions } from '../state/policies';

export function PoliciesView() {
  const { answer, error } = useFetch<Policies>('policies', { revision: library.revision });
  return (
    <>
      <div class="heading">
        <Title>Policies</Title>
        <p class="quiet">
          A version always stands for the same settings. To record one,{' '}
          <a href={formAddress('split')}>split by time</a> with a new “Policy version” or a “Policy file”,
          under “Cuts and policy”.
        </p>
      </div>
      <Failure error={error} />
      {answer?.items.map((policy) => (
        <PolicyCard key={policy.version} title={`Version ${policy.version}`} policy={policy} />
      ))}
      {answer?.builtIn.map((policy) => (
        <PolicyCard key={policy.version} title={`Built in: ${policy.version}`} policy={policy} />
      ))}
    </>
  );
}

function PolicyCard({ title, policy }: { title: string; policy: Policy }) {
  const { version: _, ...settings } = policy;
  return (
    <Card title={title} aside={<a href={formAddress('split', policyOptions(policy))}>Split with it</a>}>
      <dl class="settings">
        {Object.entries(settings).map(([name, value]) => {
          const { label, words } = wordingOf(name, 'split');
          const text = formatSetting(value);
          return (
            <div key={name}>
              <dt>{label}</dt>
              <dd>{words?.[text] ?? text}</dd>
            </div>
          );
        })}
      </dl>
    </Card>
  );
}

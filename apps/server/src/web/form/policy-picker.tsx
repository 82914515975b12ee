import { useFetch } from '../state/hooks';
import { type Policies, policyOptions } from '../state/policies';
import type { Form } from './form';

/** Fills in the settings that a recorded version stands for. */
export function PolicyPicker({ form }: { form: Form }) {
  const { items = [] } = useFetch<Policies>('policies').answer ?? {};
  if (items.length === 0) return null;
  return (
    <div class="row">
      <span class="quiet">Fill in a recorded policy:</span>
      {items.map((policy) => (
        <button
          key={policy.version}
          type="button"
          class="small"
          onClick={() => form.set(policyOptions(policy))}
        >
          {policy.version}
        </button>
      ))}
    </div>
  );
}

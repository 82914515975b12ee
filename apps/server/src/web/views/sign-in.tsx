import { useState } from 'preact/hooks';
import { forgetDrafts } from '../form/draft';
import { ActionButton } from '../kit/action-button';
import { Failure } from '../kit/notice';
import { Title } from '../kit/title';
import { call, Refusal } from '../state/api';
import { useAction } from '../state/hooks';
import { refresh } from '../state/library';

async function signIn(token: string): Promise<void> {
  if (!token) throw new Error('Enter the token.');
  const wrong = new Error('That token is wrong.');
  // No token has other characters, and a header cannot carry all of them.
  if (!/^[!-~]+$/.test(token)) throw wrong;
  await call('session', { method: 'POST', headers: { authorization: `Bearer ${token}` } }).catch((error) => {
    throw error instanceof Refusal && error.problem.status === 401 ? wrong : error;
  });
  await refresh();
}

export function SignIn() {
  const [token, setToken] = useState('');
  const { attempt, error } = useAction();
  return (
    <form
      class="card narrow"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(() => signIn(token.trim()));
      }}
    >
      <Title>Sign in</Title>
      <p class="quiet">Whoever started this server has its token.</p>
      <label class="field">
        Token
        <input
          type="password"
          autocomplete="current-password"
          aria-invalid={Boolean(error)}
          value={token}
          onInput={({ currentTarget }) => setToken(currentTarget.value)}
        />
      </label>
      <Failure error={error} />
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}

export function SignOut() {
  async function signOut() {
    await call('session', { method: 'DELETE' });
    forgetDrafts();
    await refresh();
  }
  return (
    <ActionButton look="plain" action={signOut}>
      Sign out
    </ActionButton>
  );
}

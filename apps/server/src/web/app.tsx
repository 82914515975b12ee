import { useLayoutEffect } from 'preact/hooks';
import { JOBS } from './form/jobs';
import { Title } from './kit/title';
import { optionsIn, useAddress } from './state/address';
import { findRun, isRun, library, useLibrary } from './state/library';
import { DatasetView } from './views/dataset-view';
import { Home } from './views/home';
import { AllJobs, NewRun } from './views/new-run';
import { PoliciesView } from './views/policies-view';
import { RunView } from './views/run-view';
import { SideBySide } from './views/side-by-side';
import { SignIn, SignOut } from './views/sign-in';

export function App() {
  const { access, hasToken, outage } = useLibrary();
  const address = useAddress();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [address]);
  return (
    <>
      <header>
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="22" height="22" />
          chronosplit
        </a>
        {access === 'granted' && (
          <nav>
            <a href="#/new">Jobs</a>
            <a href="#/policies">Policies</a>
            <a href="openapi.json">API</a>
            {hasToken && <SignOut />}
          </nav>
        )}
      </header>
      {outage && (
        <p class="outage" role="status">
          {outage}
        </p>
      )}
      <main class="stack">
        {access === 'needs-token' && <SignIn />}
        {access === 'granted' && <View key={address} address={address} />}
      </main>
    </>
  );
}

function View({ address }: { address: string }) {
  const [, view, ...parts] = address.split('/');
  const [first, second] = parts;
  if (view === 'new')
    return Object.hasOwn(JOBS, first) ? <NewRun kind={first} options={optionsIn(second)} /> : <AllJobs />;
  if (view === 'policies') return <PoliciesView />;
  if (view === 'compare') return <SideBySide runs={parts.flatMap((id) => findRun(id) ?? [])} />;
  if (view !== 'runs' && view !== 'datasets') return <Home />;
  const entry = library.byId.get(first);
  if (entry) return isRun(entry) ? <RunView run={entry} next={second} /> : <DatasetView dataset={entry} />;
  return (
    <>
      <Title>{`There is no such ${view === 'runs' ? 'run' : 'data set'}`}</Title>
      <p>
        It may have been deleted. <a href="#/">See what there is.</a>
      </p>
    </>
  );
}

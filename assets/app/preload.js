// Loads scripts while the teacher reads, so that a later page need not wait for them.
export default function ({ data }) {
  const later = window.requestIdleCallback ?? setTimeout; // Safari has none
  for (const address of data) later(() => import(location.origin + address).catch(() => {}));
}

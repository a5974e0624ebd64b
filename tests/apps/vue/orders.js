import { h } from 'vue';

export default {
  async setup() {
    const { count } = await (await fetch('/orders.json', { cache: 'no-store' })).json();
    const row = (_, index) =>
      h('tr', [h('td', `Order ${index}`), h('td', `Customer ${index}`), h('td', index * 37)]);
    return () => h('table', { class: 'orders', width: '100%' }, Array.from({ length: count }, row));
  },
};

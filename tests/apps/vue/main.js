import { createApp, defineAsyncComponent, h, Suspense } from 'vue';

const Orders = defineAsyncComponent(() => import('./orders.js'));
const bar = () => h('div', { style: 'height: 40px; margin: 12px 0; background: #eee' });
const skeleton = () => h('div', Array.from({ length: 8 }, bar));

createApp(() => [
  h('h1', 'Orders'),
  h(Suspense, null, { default: () => h(Orders), fallback: skeleton }),
]).mount('#app');

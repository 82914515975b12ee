export { type DemoOptions, type DemoResult, demoOptions, runDemo } from './demo';

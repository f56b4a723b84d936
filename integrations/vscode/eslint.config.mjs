import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked,
  {
    languageOptions: {parserOptions: {projectService: true}},
    rules: {'eqeqeq': 'error', 'max-len': ['error', 100], 'max-lines-per-function': ['error', 50]},
  },
];

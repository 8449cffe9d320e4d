import type { Rule } from '../rule.js';
import { badNote } from './bad-note.js';
import { notesNotWired } from './notes-not-wired.js';

export const NOTE_RULES: Rule[] = [notesNotWired, badNote];

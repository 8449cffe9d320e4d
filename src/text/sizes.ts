/** Past this, an instruction file's size is worth a remark. It is a rule of thumb, not a limit of any agent. */
export const LARGE_FILE_BYTES: number = 10 * 1024;

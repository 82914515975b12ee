const SYSTEM_CODE =
  /\b(ENOSPC|EDQUOT|EFBIG|EMFILE|ENFILE|ENOMEM|EAGAIN|EACCES|EPERM|EROFS|EIO|ESTALE|ENOENT|ENOTDIR|ENAMETOOLONG)\b/;
const FROM_A_LIBRARY = /^(IO|Out of Memory) Error|allocation failed/;

/** Whether an error is the machine's, and no bug. Only its message survives the way from another thread. */
export function isMachineFault(message: string): boolean {
  return SYSTEM_CODE.test(message) || FROM_A_LIBRARY.test(message);
}

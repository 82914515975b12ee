const SYSTEM_CODE =
  /\b(ENOSPC|EDQUOT|EFBIG|EMFILE|ENFILE|ENOMEM|EAGAIN|EACCES|EPERM|EROFS|EIO|ESTALE|ENOENT|ENOTDIR|ENAMETOOLONG)\b/;
const FROM_A_LIBRARY = /^(IO|Out of Memory) Error|allocation failed/;

/**
 * Whether an error comes from the machine, such as a full disk. It goes by the message, which is all that crosses
 * threads.
 */
export function isMachineFault(message: string): boolean {
  return SYSTEM_CODE.test(message) || FROM_A_LIBRARY.test(message);
}

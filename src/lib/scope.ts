/** Where scores count for someone who is not in a server. */
export const dmScope = (userId: string): string => `dm-${userId}`;

// As much of Node as the tests use. Debian ships Node's own declarations only with its own Node.
declare const process: {
    env: Record<string, string | undefined>;
    argv: string[];
    exitCode: number;
    chdir(folder: string): void;
    getuid(): number;
};
declare module "node:*";
declare module "ws";

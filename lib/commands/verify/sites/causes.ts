/** Why a value was not compared, and what to run. Each follows the name of the value. */
export const CAUSES = {
  unknown:
    "is unknown until apply. Verify with a state in which what it depends on exists, or run `tfshift verify --offline`.",
  unstable: "differs between two plans of the original. Run `tfshift verify --offline`.",
  omitted: "is left out of the plan. Plan without -target and -exclude.",
  unplanned:
    "has no old value: the original cannot be planned, and the state does not hold it. Verify where the original runs.",
  unprobed: "is in no plan, and Terraform could not give it by itself. Run `tfshift verify --offline`.",
  stateless: "gives other addresses, and with no state their moves cannot be checked. Verify where the state is.",
  setting: "has changed, and no plan shows what follows from that. Make that change in a commit of its own.",
  unshown: "goes to a provisioner, which no plan shows. Run `tfshift verify --base COMMIT` in the root module.",
  ignorable:
    "may go to an argument in ignore_changes, where a plan shows the old value whatever the code says. Run `tfshift verify --base COMMIT` in the root module, or make both plans with -replace for the resources that take it.",
} as const;

import type { Reason } from "../../lib/core/reasons.ts";

export const reasons = {
  "nested-attribute": {
    why: "A block cannot be computed. This one has only computed children and the provider serves protocol 6, so it becomes a computed nested attribute.",
    help: "",
  },
  "typed-attribute": {
    why: "A block cannot be computed. This one has only computed children and becomes a computed list, set or object attribute, which protocol 5 can serve.",
    help: "",
  },
  "unproved-value": {
    why: "An attribute that is left unset is null or unknown where the block was an empty list. The code that fills this one could not be followed far enough to rule that out.",
    help: "Check what the message names, then run again with --unsafe.",
  },
  "may-be-switch": {
    why: "The block may be a switch that users write: its children are added by a loop or under a condition, or it is filled only if the configuration has it.",
    help: "Check that the block always has a child and that users need not write it, then run again with --unsafe.",
  },
  "generated-schema": {
    why: "The fix would edit a generated file, and the next run of the generator would undo it.",
    help: "Make the generator emit a computed attribute.",
  },
  "block-in-config": {
    why: "A configuration in the repository writes the block. That works today and is an error for a read-only attribute.",
    help: "If writing the block means nothing, remove it from that configuration and run again.",
  },
  "block-validator": {
    why: "A validator requires the block or names it. Users cannot set a computed attribute, so it may never be satisfied.",
    help: "Remove the validator, or the block's name from it, and run again.",
  },
  "block-plan-modifier": {
    why: "A plan modifier of the provider's own, or its ModifyPlan, would now be given an unknown value or would replace it.",
    help: "Convert the block by hand, and make the modifier handle an unknown value.",
  },
  "replacing-parent": {
    why: "The attribute is unknown in every update, so a plan modifier on the block round it would replace the resource each time.",
    help: "Move RequiresReplace from the enclosing block to its configurable attributes and run again.",
  },
  "in-set-block": {
    why: "In a set block of a resource, a computed set gives a plan that is never empty, and any other value is planned as it was, so an update that changes it fails.",
    help: "Make the enclosing block a list and run again. For a computed set, --set-as-list may do.",
  },
  "sensitive-child": {
    why: "An object type cannot mark one field as sensitive. Marking the whole attribute would break the outputs of a data source that works today.",
    help: "Serve protocol 6, or convert the block by hand in a major release.",
  },
  "dynamic-child": {
    why: "A dynamic attribute has no fixed type to put in an object type.",
    help: "Give the child a concrete type, or convert the block by hand.",
  },
  "unset-after-apply": {
    why: "A computed attribute is unknown in the plan, and an apply that does not set it fails.",
    help: "Set the value in the method that the message names and run again.",
  },
  "planned-value-read": {
    why: "The code looks into the planned value, which is now unknown and fails to convert.",
    help: "Read the value from the state, or test IsUnknown first, and run again.",
  },
  "native-model-field": {
    why: "A Go slice, pointer or struct cannot hold the unknown value that the plan now has, and here one added line cannot clear it.",
    help: "Change the model's field to types.List, types.Set or types.Object and run again.",
  },
  "shared-schema": {
    why: "The block, or the map that it would move to, is also used by code that cannot change with it.",
    help: "Give this schema its own copy, or convert the other use first, and run again.",
  },
  "block-looked-up": {
    why: "Code finds the block among the blocks of a schema at run time. It would still compile, and then panic or miss it.",
    help: "Have that code ask the schema's TypeAtPath for the type, or look among the attributes too, and run again.",
  },
  "schema-not-followed": {
    why: "A part of the block is decided at run time or outside the module, so it cannot be shown to be computed-only or cannot be rewritten.",
    help: "Write that part as a literal and run again, or convert the block by hand.",
  },
  "set-stays-set": {
    why: "With --set-as-list the model has to change too, and it is used in a way that cannot be rewritten.",
    help: "Run again without --set-as-list, or change the model by hand.",
  },
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;

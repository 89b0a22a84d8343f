import {
  type ElementNode,
  ElementTypes,
  Namespaces,
  type NodeTransform,
  NodeTypes,
  type RootNode,
  type TemplateChildNode,
} from '@vue/compiler-core'

/**
 * Compiles `<p><Icon /> {{ count }} cards</p>` as `<p><Icon /><span> {{ count }} cards</span></p>`.
 *
 * A browser's translator replaces text nodes with nodes of its own. Where text has siblings, Vue goes on writing to the
 * node that it made, and the page keeps the old words. Where text is an element's only content, Vue replaces all of that
 * content, and the translator sees the new words.
 */
export const ownElementForText: NodeTransform = (node) => {
  if (node.type === NodeTypes.ROOT) wrapTextIn(node)
}

const isText = ({ type }: TemplateChildNode) => type === NodeTypes.TEXT || type === NodeTypes.INTERPOLATION

/** `{{ ' ' }}` only keeps a space that the compiler would drop. */
const canChange = (node: TemplateChildNode) => node.type === NodeTypes.INTERPOLATION && node.loc.source !== "{{ ' ' }}"

function wrapTextIn(parent: RootNode | ElementNode) {
  for (const child of parent.children) if (child.type === NodeTypes.ELEMENT) wrapTextIn(child)
  // A component or a <template> puts its content among other nodes.
  const isDomElement = parent.type === NodeTypes.ELEMENT && parent.tagType === ElementTypes.ELEMENT
  if (isDomElement && parent.children.every(isText)) return
  const namespace = parent.type === NodeTypes.ELEMENT ? parent.ns : Namespaces.HTML
  parent.children = runsOf(parent.children).flatMap((run) => (run.some(canChange) ? span(run, namespace) : run))
}

/** Text and interpolations that follow each other make one run. Any other node is a run of its own. */
function runsOf(nodes: TemplateChildNode[]): TemplateChildNode[][] {
  const runs: TemplateChildNode[][] = []
  for (const node of nodes) {
    const last = runs.at(-1)
    if (isText(node) && last?.every(isText)) last.push(node)
    else runs.push([node])
  }
  return runs
}

function span(children: TemplateChildNode[], ns: ElementNode['ns']): ElementNode {
  const tag = ns === Namespaces.SVG ? 'tspan' : 'span'
  const { loc } = children[0]!
  return {
    type: NodeTypes.ELEMENT,
    tagType: ElementTypes.ELEMENT,
    tag,
    ns,
    props: [],
    children,
    codegenNode: undefined,
    loc,
  }
}

//! What a file holds: a tree, a list of trees or of custom nodes, a project, or a saved project.

use arbory_messages::{Message, message};

use super::json::{Json, Members};
use crate::Problem;
use crate::draft::Origin;
use crate::report::quote;

fn malformed(message: Message) -> Problem {
    Problem::new("malformed", message, message!("import-b3-help"))
}

/// Members that are read, or that only say how the editor left things.
const OF_ANY: [&str; 6] = ["version", "scope", "id", "title", "description", "display"];
const OF_PROJECT: [&str; 6] = ["name", "path", "data", "selectedTree", "trees", "custom_nodes"];
const OF_TREE: [&str; 5] = ["root", "nodes", "custom_nodes", "properties", "parameters"];
const OF_NODE: [&str; 6] = ["name", "category", "child", "children", "properties", "parameters"];
/// A node's members that its original text goes without.
const UNSAID: [&str; 8] =
    ["version", "scope", "id", "category", "description", "display", "child", "children"];

#[derive(Default)]
pub(super) struct Document<'a> {
    pub trees: Vec<TreeSpec<'a>>,
    pub custom_nodes: Vec<Spec<'a>>,
    /// A saved project, and the project in it.
    pub projects: Vec<Spec<'a>>,
}

pub(super) struct TreeSpec<'a> {
    pub spec: Spec<'a>,
    pub root: Option<String>,
    /// Each with its id.
    pub nodes: Vec<(String, Spec<'a>)>,
}

/// What is written of a project, a tree, a node or a custom node.
pub(super) struct Spec<'a> {
    pub origin: Origin,
    pub id: String,
    pub name: String,
    pub title: String,
    pub description: String,
    pub category: String,
    /// With the `parameters` that early versions had in their place.
    pub properties: Members<'a>,
    /// The ids in its `children` and its `child`.
    pub children: Vec<String>,

    /// Members that some other editor has added to the format.
    pub foreign: Members<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Project,
    Tree,
    CustomNode,
}

/// Other formats have `nodes` and a `root` too, but no names in the one or no id for the other.
fn part(members: &Members<'_>) -> Option<Part> {
    let is_tree = || {
        let nodes = members.get("nodes").and_then(entries).unwrap_or_default();
        let is_named = |node: &(_, Json<'_>)| node.1.members().is_some_and(|it| it.has("name"));
        members.has("nodes")
            && members.has("root")
            && !members.get("root").is_some_and(Json::is_nested)
            && (nodes.is_empty() && members.has("title") || nodes.iter().any(is_named))
    };
    match members.text("scope").as_str() {
        "project" if members.has("trees") => Some(Part::Project),
        "tree" if members.has("nodes") => Some(Part::Tree),
        "node" if members.has("category") => Some(Part::CustomNode),
        _ if is_tree() => Some(Part::Tree),
        _ if members.has("custom_nodes") && !members.has("nodes") => Some(Part::Project),
        _ => None,
    }
}

/// As [`part`], but it also knows a project by what is in it, looking a few levels down.
fn outer_part(json: Json<'_>, levels: u8) -> Option<Part> {
    let members = json.members()?;
    let inner = |name| members.get(name).filter(|_| levels > 0);
    let first_tree = inner("trees").and_then(Json::items).and_then(|it| it.first().copied());
    part(&members)
        .or_else(|| outer_part(inner("data").or(first_tree)?, levels - 1).map(|_| Part::Project))
}

/// An object's members, or an array's items without names.
fn entries(json: Json<'_>) -> Option<Vec<(Option<String>, Json<'_>)>> {
    match json.members() {
        Some(members) => Some(members.0.into_iter().map(|(id, it)| (Some(id), it)).collect()),
        None => Some(json.items()?.into_iter().map(|it| (None, it)).collect()),
    }
}

fn outermost(json: Json<'_>) -> Vec<Json<'_>> {
    json.items().unwrap_or_else(|| vec![json])
}

pub(super) fn is_one(json: Json<'_>) -> bool {
    outermost(json).first().is_some_and(|&first| outer_part(first, 2).is_some())
}

pub(super) struct Reader<'a> {
    file: usize,
    name: &'a str,
    text: &'a str,
    line_ends: Vec<usize>,
    document: Document<'a>,
}

impl<'a> Reader<'a> {
    pub fn read(file: usize, name: &'a str, text: &'a str) -> Result<Document<'a>, Problem> {
        let json = Json::parse(text).map_err(|error| {
            let problem = malformed(message!("import-not-json", error = error.to_string()));
            problem.at(name, error.line().max(1) as u32)
        })?;
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut reader = Self { file, name, text, line_ends, document: Document::default() };
        for json in outermost(json) {
            reader.any(json, 2)?;
        }
        Ok(reader.document)
    }

    fn line(&self, json: Json<'_>) -> u32 {
        let offset = json.offset_in(self.text);
        self.line_ends.partition_point(|&end| end < offset) as u32 + 1
    }

    fn fault(&self, json: Json<'_>, message: Message) -> Problem {
        malformed(message).at(self.name, self.line(json))
    }

    fn object(&self, json: Json<'a>, what: Message) -> Result<Members<'a>, Problem> {
        json.members().ok_or_else(|| self.fault(json, message!("import-not-object", what = what)))
    }

    fn array(&self, members: &Members<'a>, name: &str) -> Result<Vec<Json<'a>>, Problem> {
        let Some(json) = members.get(name) else { return Ok(Vec::new()) };
        json.items()
            .ok_or_else(|| self.fault(json, message!("import-not-array", name = quote(name))))
    }

    fn any(&mut self, json: Json<'a>, levels: u8) -> Result<(), Problem> {
        match outer_part(json, levels) {
            Some(Part::Tree) => self.tree(json),
            Some(Part::CustomNode) => self.custom_node(json),
            Some(Part::Project) => self.project(json, levels),
            None => Err(self.fault(json, message!("import-b3-unknown"))),
        }
    }

    fn project(&mut self, json: Json<'a>, levels: u8) -> Result<(), Problem> {
        let members = self.object(json, message!("import-a-project"))?;
        let spec = self.spec(json, &members, &OF_PROJECT)?;
        self.document.projects.push(spec);
        if let Some(data) = members.get("data") {
            let levels = levels.checked_sub(1);
            self.any(data, levels.ok_or_else(|| self.fault(data, message!("import-b3-nested")))?)?;
        }
        self.custom_nodes(&members)?;
        self.array(&members, "trees")?.into_iter().try_for_each(|tree| self.tree(tree))
    }

    fn custom_nodes(&mut self, members: &Members<'a>) -> Result<(), Problem> {
        self.array(members, "custom_nodes")?.into_iter().try_for_each(|it| self.custom_node(it))
    }

    fn custom_node(&mut self, json: Json<'a>) -> Result<(), Problem> {
        let spec = self.node(json)?;
        self.document.custom_nodes.push(spec);
        Ok(())
    }

    fn tree(&mut self, json: Json<'a>) -> Result<(), Problem> {
        let members = self.object(json, message!("import-a-tree"))?;
        let mut nodes = Vec::new();
        if let Some(json) = members.get("nodes") {
            let fault = || self.fault(json, message!("import-not-object", what = "`nodes`"));
            for (id, json) in entries(json).ok_or_else(fault)? {
                let spec = self.node(json)?;
                nodes.push((id.unwrap_or_else(|| spec.id.clone()), spec));
            }
        }
        let (spec, root) = (self.spec(json, &members, &OF_TREE)?, members.get("root"));
        self.document.trees.push(TreeSpec { spec, root: root.map(Json::text), nodes });
        self.custom_nodes(&members)
    }

    fn node(&self, json: Json<'a>) -> Result<Spec<'a>, Problem> {
        let members = self.object(json, message!("import-a-node"))?;
        if members.get("name").and_then(Json::string).is_none() {
            return Err(self.fault(json, message!("import-b3-no-name")));
        }
        let children = self.array(&members, "children")?.into_iter();
        let mut children: Vec<String> = children.map(Json::text).collect();
        let child = members.get("child").map(Json::text);
        children.extend(child.filter(|child| !children.contains(child)));
        Ok(Spec { children, ..self.spec(json, &members, &OF_NODE)? })
    }

    fn spec(
        &self,
        json: Json<'a>,
        members: &Members<'a>,
        known: &[&str],
    ) -> Result<Spec<'a>, Problem> {
        let mut properties = Members::default();
        for name in ["parameters", "properties"].into_iter().filter(|it| known.contains(it)) {
            if let Some(json) = members.get(name) {
                properties.0.extend(self.object(json, Message::verbatim(quote(name)))?.0);
            }
        }

        let said = members.without(&UNSAID);
        let said = said.without(&["root", "nodes", "custom_nodes", "trees", "data"]);
        Ok(Spec {
            origin: Origin { file: self.file, line: self.line(json), text: said.spelt().into() },
            id: members.text("id"),
            name: members.text("name"),
            title: members.text("title"),
            description: members.text("description"),
            category: members.text("category").to_lowercase(),
            properties: properties.merged(),
            children: Vec::new(),

            foreign: members.without(&OF_ANY).without(known),
        })
    }
}

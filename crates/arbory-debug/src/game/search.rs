//! Searching for agents, a part of the crowd in each frame.

use std::collections::BTreeMap;

use arbory_runtime::{AgentId, AgentRef, Crowd, Host};

use super::census::Troubled;
use super::roster::Names;
use super::roster::variant_names;
use crate::protocol::{AgentPage, AgentRow, Among};

const PAGE_LENGTH: usize = 100;
const AGENTS_A_POLL: usize = 8192;

/// A page that is being filled.
pub struct Search {
    page: AgentPage,
    wanted: String,
    /// By program and node: whether the node, or the tree that it is written in, has a name that matches.
    matches: BTreeMap<u64, Vec<bool>>,
    next: usize,
}

impl Search {
    pub fn new(search: String, among: Option<Among>, from: u32) -> Self {
        Self {
            wanted: search.trim().to_lowercase(),
            matches: BTreeMap::new(),
            page: AgentPage { search, among, from, agents: Vec::new(), next: None },
            next: from as usize,
        }
    }

    /// Looks through some more agents. Gives whether the page is complete.
    pub fn advance<H: Host>(
        &mut self,
        crowd: &Crowd<H>,
        names: &Names,
        troubled: Option<&Troubled>,
    ) -> bool {
        let end = crowd.contexts_needed().min(self.next.saturating_add(AGENTS_A_POLL));
        let mut name = String::new();
        for id in (self.next..end).filter_map(|index| crowd.id_at(index)) {
            let Ok(agent) = crowd.agent(id) else { continue };
            if !self.is_in_state(id, &agent, troubled) {
                continue;
            }
            name.clear();
            names.write(id, &mut name);
            let has = |name: &str| name.to_lowercase().contains(&self.wanted);
            if has(&name) || variant_names(crowd, &agent).any(has) || self.runs_a_match(&agent) {
                if self.page.agents.len() == PAGE_LENGTH {
                    self.page.next = Some(id.index() as u32);
                    return true;
                }
                let trouble = troubled.and_then(|it| it.of(id).next()).map(|it| it.kind());
                self.page
                    .agents
                    .extend(names.row(crowd, id).map(|row| AgentRow { trouble, ..row }));
            }
        }
        self.next = end;
        end == crowd.contexts_needed()
    }

    fn is_in_state<H: Host>(
        &self,
        id: AgentId,
        agent: &AgentRef<'_, H>,
        troubled: Option<&Troubled>,
    ) -> bool {
        let mut troubles = troubled.into_iter().flat_map(|it| it.of(id));
        match &self.page.among {
            None => true,
            Some(Among::Idle) => agent.trees().all(|tree| agent.running(tree).is_empty()),
            Some(Among::Troubled { kind }) => troubles.any(|it| it.kind() == *kind),
            Some(Among::Alert { trouble }) => troubles.any(|it| it.is_like(trouble)),
        }
    }

    /// Whether one of its root trees matches, or a node or subtree that is running.
    fn runs_a_match<H: Host>(&mut self, agent: &AgentRef<'_, H>) -> bool {
        agent.programs().any(|(tree, program)| {
            let has = |name: &str| name.to_lowercase().contains(&self.wanted);
            let matches = self.matches.entry(program).or_insert_with(|| {
                let own = |label, kind| has(label) || has(kind);
                let nodes = agent.nodes(tree);
                nodes
                    .map(|it| {
                        has(it.tree().name()) || it.index() > 0 && own(it.label(), it.kind_name())
                    })
                    .collect()
            });
            let mut is_match = matches[0];
            agent.visit_running(tree, |node| is_match |= matches[node.index()]);
            is_match
        })
    }

    pub fn into_page(self) -> AgentPage {
        self.page
    }
}
